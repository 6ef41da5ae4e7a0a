"""The game table in a browser alone. These modules run in Pyodide, under `static/js/site`."""
