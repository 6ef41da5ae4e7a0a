"""Russian stat blocks, which are put into English for the one reader.

`lines` does the labels, before a text is cut into blocks; `values` does what stands under them.
"""
