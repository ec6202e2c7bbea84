"""Castle Adventure: five rooms whose fights play themselves."""
