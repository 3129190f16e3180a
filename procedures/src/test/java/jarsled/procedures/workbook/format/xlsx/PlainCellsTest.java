package jarsled.procedures.workbook.format.xlsx;

import static jarsled.procedures.workbook.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;

import jarsled.procedures.workbook.Area;
import jarsled.procedures.workbook.TestFiles;
import jarsled.procedures.workbook.Xlsx;
import jarsled.procedures.workbook.Xlsx.Styled;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The shortcuts for the usual spelling change nothing, wherever the window happens to end. */
class PlainCellsTest {
  private static final int STRINGS = 4000;
  private static final List<String> TEXTS =
      List.of(
          "",
          "a",
          " ",
          "Zoë 山😀",
          "Привет",
          "&amp;",
          "_x000D_",
          "_",
          "x0041_",
          "\r\n",
          "\"/>",
          "<![CDATA[</t>]]>");
  private static final List<String> ROW_ATTRIBUTES =
      List.of("", "", " spans=\"1:9\"", " spans=\"1:9\"", " ht='>' x:r=\"7\" ");

  @Property(tries = 25, seed = "1")
  void aSpaceInEveryTagChangesNoCell(@ForAll long seed) {
    Random random = new Random(seed);
    String strings =
        Stream.generate(() -> "<si><t>" + text(random) + "</t></si>")
            .limit(STRINGS)
            .collect(Collectors.joining());
    StringBuilder rows = new StringBuilder();
    for (int row = 1; rows.length() < 200_000; row += 1 + random.nextInt(300)) {
      rows.append("<row r=\"" + row + "\"" + pick(random, ROW_ATTRIBUTES));
      if (random.nextInt(8) == 0) {
        rows.append("/>");
        continue;
      }
      rows.append(">");
      int width = random.nextBoolean() ? 800 : 3;
      for (int column = 1; column < width; column += 1 + random.nextInt(60)) {
        String style = random.nextBoolean() ? "" : " s=\"" + random.nextInt(3) + "\"";
        rows.append("<c r=\"" + Area.letters(column) + row + "\"" + style + content(random));
      }
      rows.append("</row>");
    }

    assertThat(cells(rows.toString(), strings))
        .isNotEmpty()
        .isEqualTo(cells(spaced(rows.toString()), spaced(strings)));
  }

  private static String spaced(String xml) {
    return xml.replace("<c ", "<c  ")
        .replace("<si>", "<si >")
        .replace("<row ", "<row  ")
        .replace("</row>", "</row >");
  }

  private static List<String> cells(String rows, String strings) {
    Xlsx styled = Xlsx.of(row(new Styled(0, "22"), new Styled(0, "0.00")));
    return TestFiles.cells(
        styled
            .part(Xlsx.SHEET, "<worksheet><sheetData>" + rows + "</sheetData></worksheet>")
            .sharedStrings(strings)
            .bytes());
  }

  private static String content(Random random) {
    return switch (random.nextInt(7)) {
      case 0 -> "/>";
      case 1 -> " t=\"s\"><v>" + random.nextInt(STRINGS) + "</v></c>";
      case 2 -> " t=\"inlineStr\"><is><t>" + text(random) + "</t></is></c>";
      case 3 ->
          " t=\""
              + pick(random, List.of("n", "b", "e", "d", "str", ""))
              + "\"><v>"
              + random.nextInt(12)
              + "</v></c>";
      default ->
          "><v>"
              + pick(random, List.of("", "", "-"))
              + digits(random)
              + pick(random, List.of("", ".", ".", "E-", ".."))
              + digits(random)
              + "</v></c>";
    };
  }

  private static String digits(Random random) {
    return random
        .ints(random.nextInt(12), 0, 10)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining());
  }

  private static String text(Random random) {
    return pick(random, TEXTS) + pick(random, TEXTS) + digits(random);
  }

  private static String pick(Random random, List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
