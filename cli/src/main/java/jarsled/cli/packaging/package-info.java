/** A step of the build, which the command's jar leaves out. */
@NullMarked
package jarsled.cli.packaging;

import org.jspecify.annotations.NullMarked;
