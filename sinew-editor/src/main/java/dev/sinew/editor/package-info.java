/** The editor's server. The page owns the document; the server builds rigs from it and answers with poses. */
@NullMarked
package dev.sinew.editor;

import org.jspecify.annotations.NullMarked;
