"""What did the authors do? Files become documents, whose paragraphs and sections are the answers."""
