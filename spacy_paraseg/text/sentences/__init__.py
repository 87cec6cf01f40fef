"""Where sentences start by rule, and where they might in text with no full stops."""
