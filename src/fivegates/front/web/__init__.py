"""The browser's back end of the pixel presenter: Python under Pyodide, and the page around it."""
