"""The words for each code. The modules mirror the packages that use the codes."""
