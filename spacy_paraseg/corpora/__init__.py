"""Reading corpora: files become documents with their authors' paragraphs and sections."""
