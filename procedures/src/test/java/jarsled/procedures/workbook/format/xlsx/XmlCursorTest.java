package jarsled.procedures.workbook.format.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jarsled.procedures.workbook.BlockStream;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The tokenizer against the JDK's parser, on documents that use all of XML but DOCTYPE. */
class XmlCursorTest {
  private static final List<String> SPACES = List.of("", "", " ", "\r\n", "\t \n");
  private static final List<String> CHARACTERS =
      List.of(
          "a",
          "12.5",
          " ",
          "\n",
          "\r",
          "\r\n",
          "\t",
          ">",
          "/",
          "=",
          "é",
          "Привет",
          "_",
          "_x",
          "山",
          "😀",
          "&amp;",
          "&lt;",
          "&gt;",
          "&quot;",
          "&apos;",
          "&#10;",
          "&#13;",
          "&#x1F600;",
          "&#x00e9;",
          "long ".repeat(300));
  private static final List<String> MARKUP =
      List.of(
          "<!-- <c r='1'> & -->",
          "<!---->",
          "<?target </t> ? > ?>",
          "<![CDATA[<t>&amp;]]]]>",
          "<![CDATA[\r\n山]]>",
          "<![CDATA[]]>",
          "'",
          "\"");

  @Property(tries = 400, seed = "1")
  void readsWhatStaxReads(@ForAll long seed) throws XMLStreamException {
    Random random = new Random(seed);
    StringBuilder document =
        new StringBuilder(
            pick(
                random,
                List.of("", "\uFEFF", "<?xml version='1.0' encoding=\"UTF-8\"?>\n<!-- c -->")));
    document.append("<root xmlns:x='urn:x'>");
    appendContent(document, 0, random);
    byte[] bytes =
        document
            .append("</root>")
            .append(pick(random, List.of("", "\n", "<!-- end -->")))
            .toString()
            .getBytes(UTF_8);

    List<String> ours = new ArrayList<>();
    try (XmlCursor xml = XmlCursor.atRoot(inPieces(bytes, random), "test.xml")) {
      walk(xml, ours);
      xml.finish();
    }
    List<String> theirs = new ArrayList<>();
    XMLStreamReader stax =
        XMLInputFactory.newDefaultFactory().createXMLStreamReader(new ByteArrayInputStream(bytes));
    stax.nextTag();
    walk(stax, theirs);

    assertThat(ours).isEqualTo(theirs);
  }

  @Property(tries = 3000, seed = "1")
  void refusesJustTheBytesThatAreNotUtf8(@ForAll long seed) {
    Random random = new Random(seed);
    List<String> edges =
        List.of(
            "a",
            "\200",
            "\277",
            "\300",
            "\301",
            "\302",
            "\337",
            "\340",
            "\355",
            "\360",
            "\303\251");
    StringBuilder bytes = new StringBuilder("a".repeat(random.nextInt(9)));
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      bytes.append(pick(random, edges));
    }
    String text = new String(bytes.toString().getBytes(ISO_8859_1), UTF_8);

    byte[] document = ("<t>" + bytes + "</t>").getBytes(ISO_8859_1);
    try (XmlCursor xml = XmlCursor.atRoot(inPieces(document, random), "test.xml")) {
      if (text.contains("\uFFFD")) {
        assertThatThrownBy(xml::text).hasMessageContaining("not well-formed");
      } else {
        assertThat(xml.text().toString()).isEqualTo(text);
      }
    }
  }

  /** Reads the text of a {@code t}, skips a {@code skipped}, and enters anything else. */
  private static void walk(XmlCursor xml, List<String> events) {
    while (xml.nextChild()) {
      events.add("element " + xml.name());
      while (xml.name() != XmlCursor.key("skipped") && xml.nextAttribute()) {
        events.add(xml.attribute() + "=" + xml.value());
      }
      if (xml.name() == 't') {
        events.add("text " + xml.text());
      } else if (xml.name() == XmlCursor.key("skipped")) {
        xml.skipElement();
      } else {
        walk(xml, events);
      }
    }
    events.add("end");
  }

  /** Returns the element's own text. */
  private static String walk(XMLStreamReader xml, List<String> events) throws XMLStreamException {
    StringBuilder text = new StringBuilder();
    for (int event = xml.next(); event != XMLStreamConstants.END_ELEMENT; event = xml.next()) {
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text.append(xml.getText());
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        String name = xml.getLocalName();
        events.add("element " + XmlCursor.key(name));
        for (int i = 0; !name.equals("skipped") && i < xml.getAttributeCount(); i++) {
          String prefix =
              xml.getAttributePrefix(i).isEmpty() ? "" : xml.getAttributePrefix(i) + ":";
          events.add(
              XmlCursor.key(prefix + xml.getAttributeLocalName(i))
                  + "="
                  + xml.getAttributeValue(i));
        }
        String inner =
            walk(xml, name.equals("t") || name.equals("skipped") ? new ArrayList<>() : events);
        if (name.equals("t")) {
          events.add("text " + inner);
        }
      }
    }
    events.add("end");
    return text.toString();
  }

  private static void appendContent(StringBuilder xml, int depth, Random random) {
    for (int i = random.nextInt(depth == 0 ? 30 : 4); i > 0; i--) {
      switch (random.nextInt(depth < 4 ? 5 : 3)) {
        case 0, 1 -> xml.append(pick(random, CHARACTERS));
        case 2 -> xml.append(pick(random, MARKUP));
        default -> appendElement(xml, depth + 1, random);
      }
    }
  }

  private static void appendElement(StringBuilder xml, int depth, Random random) {
    String name =
        pick(random, List.of("", "x:"))
            + pick(random, List.of("c", "t", "t", "sheetData", "skipped", "a-b.c_1"));
    xml.append('<').append(name);
    List<String> attributes = new ArrayList<>(List.of("r", "x:r", "xml:space", "customHeight"));
    Collections.shuffle(attributes, random);
    for (String attribute : attributes.subList(0, random.nextInt(4))) {
      String quote = pick(random, List.of("'", "\""));
      String value =
          pick(random, CHARACTERS)
              + pick(random, List.of("", "", quote.equals("'") ? "\"" : "'", "/>"));
      xml.append(
          " "
              + pick(random, SPACES)
              + attribute
              + pick(random, SPACES)
              + "="
              + pick(random, SPACES)
              + quote
              + value
              + quote);
    }
    xml.append(pick(random, SPACES));
    if (random.nextInt(4) == 0) {
      xml.append("/>");
    } else {
      appendContent(xml.append('>'), depth, random);
      xml.append("</" + name + pick(random, SPACES) + ">");
    }
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Gives a few bytes at a time, so that every token meets the end of the window somewhere. */
  private static BlockStream inPieces(byte[] bytes, Random random) {
    ByteArrayInputStream in = new ByteArrayInputStream(bytes);
    int largest = 1 << random.nextInt(12);
    return new BlockStream() {
      @Override
      public int read(byte[] into, int offset, int most) {
        return in.read(into, offset, Math.min(most, 1 + random.nextInt(largest)));
      }
    };
  }
}
