"""From bytes in any encoding to UTF-8, a chunk at a time."""

import codecs
import locale
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import chardet
from chardet.registry import lookup_encoding

from knn_desktop.messages import InputError, Message

CHUNK_BYTES = 2**17
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252", "cp932")


@dataclass
class Decoder:
    file: str
    encoding: str | None  # stays None for as long as the text is plain ASCII

    def chunks(self, read: Callable[[int], bytes]) -> Iterator[bytes]:
        decoder = None
        try:
            while chunk := read(CHUNK_BYTES):
                if self.encoding is None and chunk.isascii() and b"\0" not in chunk:
                    yield chunk
                    continue
                self.encoding = self.encoding or self._detect(chunk)
                decoder = decoder or self._decoder(self.encoding)
                text = decoder.decode(chunk)
                if "\0" in text:
                    raise self._not_text()
                # Files that were joined end to end have byte-order marks in the middle too.
                yield text.replace("\ufeff", "").encode()
            if decoder:
                decoder.decode(b"", final=True)
        except UnicodeError as error:
            raise InputError(
                Message(
                    "{file} is not {encoding} text throughout. "
                    "Choose its encoding, or save it as UTF-8.",
                    file=self.file,
                    encoding=self.encoding,
                )
            ) from error

    def _detect(self, chunk: bytes) -> str:
        system = lookup_encoding(locale.getencoding()) or "utf-8"
        found = chardet.detect(chunk, include_encodings=[*_ENCODINGS, system])["encoding"]
        if found is None:
            raise self._not_text()
        return codecs.lookup(found).name

    def _decoder(self, encoding: str) -> codecs.IncrementalDecoder:
        try:
            "".encode(encoding)  # refuses codecs such as "hex", which are not for text
            return codecs.getincrementaldecoder(encoding)()
        except LookupError:
            raise InputError(
                Message(
                    "{file}: “{encoding}” is not a known encoding. Try utf-8, cp1252 or gbk.",
                    file=self.file,
                    encoding=encoding,
                )
            ) from None

    def _not_text(self) -> InputError:
        return InputError(
            Message(
                "{file} is binary, or holds control characters that text does not. "
                "Save the table as CSV, and open that.",
                file=self.file,
            )
        )
