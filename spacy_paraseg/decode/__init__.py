"""Which gaps become breaks? One search over the scores, a length prior and the settings, for paragraphs and topics."""
