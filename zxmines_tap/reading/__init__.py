"""The first stage: from the text of files to program lines, directives and options."""
