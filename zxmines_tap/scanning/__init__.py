"""The second stage: from the text of a program line to tokens and the bytes that they store."""
