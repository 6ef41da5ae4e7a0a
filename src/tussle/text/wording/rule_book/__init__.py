"""The rules and the settings explained, by the families of their ids."""
