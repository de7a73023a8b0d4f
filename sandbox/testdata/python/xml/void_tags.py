from xml.etree.ElementTree import HTML_EMPTY

print(type(HTML_EMPTY), sorted(HTML_EMPTY))
