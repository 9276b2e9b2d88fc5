"""Files to paragraphs, sentences and lemmas; tables to rows."""
