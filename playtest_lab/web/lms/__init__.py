"""The LMS's side door into the app, and the tabs where staff connect a class and send grades."""
