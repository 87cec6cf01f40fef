"""Reading and writing files: the table of formats, its readers and the writers."""
