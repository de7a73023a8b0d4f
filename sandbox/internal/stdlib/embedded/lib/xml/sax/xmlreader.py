"""What a parser offers, and what it hands to handlers."""

from __future__ import annotations

from ._exceptions import SAXNotRecognizedException
from .handler import ContentHandler, DTDHandler, EntityResolver, ErrorHandler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import IO, Any


class Locator:
    """Says where in a document an event is."""

    def getLineNumber(self) -> int | None:
        return -1

    def getColumnNumber(self) -> int | None:
        return -1

    def getPublicId(self) -> str | None:
        return None

    def getSystemId(self) -> str | None:
        return None


class InputSource:
    """Where a document comes from: a stream, or else a file's name."""

    def __init__(self, system_id: str | None = None) -> None:
        self._system_id = system_id
        self._public_id: str | None = None
        self._encoding: str | None = None
        self._bytes: IO[bytes] | None = None
        self._characters: IO[str] | None = None

    def getSystemId(self) -> str | None:
        return self._system_id

    def setSystemId(self, value: str | None) -> None:
        self._system_id = value

    def getPublicId(self) -> str | None:
        return self._public_id

    def setPublicId(self, value: str | None) -> None:
        self._public_id = value

    def getEncoding(self) -> str | None:
        return self._encoding

    def setEncoding(self, value: str | None) -> None:
        self._encoding = value

    def getByteStream(self) -> IO[bytes] | None:
        return self._bytes

    def setByteStream(self, value: IO[bytes] | None) -> None:
        self._bytes = value

    def getCharacterStream(self) -> IO[str] | None:
        return self._characters

    def setCharacterStream(self, value: IO[str] | None) -> None:
        self._characters = value


class XMLReader:
    """A parser, with its handlers."""

    def __init__(self) -> None:
        self._cont_handler, self._err_handler = ContentHandler(), ErrorHandler()
        self._dtd_handler, self._ent_handler = DTDHandler(), EntityResolver()

    def parse(self, source: object) -> None:
        raise NotImplementedError("This method must be implemented!")

    def getContentHandler(self) -> ContentHandler:
        return self._cont_handler

    def setContentHandler(self, value: ContentHandler) -> None:
        self._cont_handler = value

    def getErrorHandler(self) -> ErrorHandler:
        return self._err_handler

    def setErrorHandler(self, value: ErrorHandler) -> None:
        self._err_handler = value

    def getDTDHandler(self) -> DTDHandler:
        return self._dtd_handler

    def setDTDHandler(self, value: DTDHandler) -> None:
        self._dtd_handler = value

    def getEntityResolver(self) -> EntityResolver:
        return self._ent_handler

    def setEntityResolver(self, value: EntityResolver) -> None:
        self._ent_handler = value

    def getFeature(self, name: str) -> object:
        raise SAXNotRecognizedException(f"Feature '{name}' not recognized")

    def setFeature(self, name: str, state: object) -> None:
        XMLReader.getFeature(self, name)

    def getProperty(self, name: str) -> object:
        raise SAXNotRecognizedException(f"Property '{name}' not recognized")

    def setProperty(self, name: str, value: object) -> None:
        XMLReader.getProperty(self, name)


class IncrementalParser(XMLReader):
    """A parser that can be fed in pieces."""


class AttributesImpl:
    """An element's attributes, by name."""

    def __init__(self, attrs: Mapping[Any, str]) -> None:
        self._attrs = attrs

    def __len__(self) -> int:
        return len(self._attrs)

    def __getitem__(self, name: object) -> str:
        return self._attrs[name]

    def __contains__(self, name: object) -> bool:
        return name in self._attrs

    def get(self, name: object, alternative: str | None = None) -> str | None:
        return self._attrs.get(name, alternative)

    def keys(self) -> list[Any]:
        return list(self._attrs)

    def values(self) -> list[str]:
        return list(self._attrs.values())

    def items(self) -> list[tuple[Any, str]]:
        return list(self._attrs.items())

    getLength, getValue, getNames = __len__, __getitem__, keys

    def copy(self) -> AttributesImpl:
        return type(self)(self._attrs)

    def getType(self, name: object) -> str:
        return "CDATA"

    def _qualified_names(self) -> Mapping[Any, str]:
        return {name: name for name in self._attrs}

    def getQNames(self) -> list[str]:
        return list(self._qualified_names().values())

    def getQNameByName(self, name: object) -> str:
        return self._qualified_names()[name]

    def getNameByQName(self, name: str) -> Any:
        return {qualified: own for own, qualified in self._qualified_names().items()}[name]

    def getValueByQName(self, name: str) -> str:
        return self[self.getNameByQName(name)]


class AttributesNSImpl(AttributesImpl):
    """An element's attributes, by namespace and local name."""

    def __init__(self, attrs: Mapping[tuple[str | None, str], str], qnames: Mapping[tuple[str | None, str], str]) -> None:
        self._attrs, self._qnames = attrs, qnames

    def _qualified_names(self) -> Mapping[Any, str]:
        return self._qnames

    def copy(self) -> AttributesNSImpl:
        return type(self)(self._attrs, self._qnames)
