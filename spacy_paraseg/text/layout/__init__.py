"""Which line breaks and spaces are layout, and the text without them."""
