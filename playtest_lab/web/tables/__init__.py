"""The table socket, the browser client, and the parts of the play, tables and replay pages."""
