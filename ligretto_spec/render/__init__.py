"""Tables drawn for the terminal and as SVG."""
