"""Another name for xml.parsers.expat."""

from xml.parsers.expat import ErrorString, ExpatError, ParserCreate, XMLParserType, error, errors

__all__ = ["ErrorString", "ExpatError", "ParserCreate", "XMLParserType", "error", "errors"]
