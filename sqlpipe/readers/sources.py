"""From the paths that a user names to sources: files, archives and profiles, each loaded whole or not at all."""

import hashlib
import io
import re
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from sqlpipe.errors import InputError, SqlpipeError
from sqlpipe.progress import log
from sqlpipe.readers import formats
from sqlpipe.readers.batch import Job
from sqlpipe.readers.delphin import profile
from sqlpipe.readers.options import ReadOptions
from sqlpipe.readers.text import check_start, decoded, open_binary

_NOT_CORPUS = re.compile(
    r"\..*|(readme|licen[cs]e|copying|changelog|contributing|sha\d*sums)\b.*|.*\.(duckdb|wal)", re.I
)
_HEAD_BYTES = 4 * formats.HEAD_CHARACTERS


@dataclass(frozen=True)
class Source:
    path: Path
    label: str  # how messages name it


@dataclass(frozen=True)
class Piece:
    """A run of items of a source, ready to be parsed."""

    job: Job
    format: str
    member: str | None = None  # its name inside an archive


@contextmanager
def naming(label: str) -> Iterator[None]:
    """Put the name of the file in front of any error about it."""
    try:
        yield
    except SqlpipeError as error:
        raise type(error)(f"{label}: {error}") from None
    except OSError as error:
        raise InputError(f"{label}: {error.strerror or error}") from None


def find_sources(path: Path, options: ReadOptions) -> list[Source]:
    with naming(str(path)):
        found = [Source(each, str(each)) for each in _walk(path, set())]
    if not found:
        raise InputError(f"{path}: the folder holds no file to load")
    if len(found) == 1 or options.format:
        return found
    # Notes and statistics beside parsed files are not part of the corpus.
    is_stray = [_is_unparsed(source.path, options) for source in found]
    if all(is_stray):
        return found
    for source in (source for source, stray in zip(found, is_stray, strict=True) if stray):
        log.warning("%s: left out, as it is not parsed text like the files beside it", source.label)
    return [source for source, stray in zip(found, is_stray, strict=True) if not stray]


def fingerprint(source: Source) -> str:
    """SHA-256 of a file, or of a profile's tables one after another."""
    digest = hashlib.sha256()
    with naming(source.label):
        for path in profile.table_files(source.path) if source.path.is_dir() else [source.path]:
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def pieces(source: Source, options: ReadOptions) -> Iterator[Piece]:
    with naming(source.label):
        if source.path.is_dir():
            if options.format not in (None, "profile") or options.parser or options.columns:
                raise InputError("is a profile, to which --from, --parser and --columns do not apply")
            yield from (Piece(job, "profile") for job in profile.read(source.path, options.encoding))
            return
        with open_binary(source.path) as binary:
            stream = _peekable(binary)
            yield from _archive_pieces(stream, options) if _is_tar(stream) else _text_pieces(stream, options)


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    if not path.is_dir():
        yield path
    elif profile.is_profile(path):
        yield from profile.members(path)
    elif path.resolve() not in seen:
        seen.add(path.resolve())
        for child in sorted(path.iterdir()):
            if not _NOT_CORPUS.fullmatch(child.name) and not child.name.endswith(".duckdb.scratch"):
                yield from _walk(child, seen)


def _is_unparsed(path: Path, options: ReadOptions) -> bool:
    if path.is_dir():
        return False
    try:
        with open_binary(path) as binary:
            stream = _peekable(binary)
            return not _is_tar(stream) and formats.detect(_head(stream, options), options) == "text"
    except SqlpipeError:
        return False  # Loading it will say what is wrong.


def _text_pieces(stream: io.BufferedReader, options: ReadOptions, member: str | None = None) -> Iterator[Piece]:
    head = _head(stream, options)
    name = formats.detect(head, options)
    for job in formats.read(name, head, decoded(stream, options.encoding), options):
        yield Piece(job, name, member)


def _archive_pieces(stream: io.BufferedReader, options: ReadOptions) -> Iterator[Piece]:
    """Members are streamed and never written to disk, so their names are only labels."""
    try:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=_WholeHeader) as archive:
            for member in archive:
                if member.isfile() and not member.issparse() and not _NOT_CORPUS.fullmatch(Path(member.name).name):
                    content = _peekable(archive.extractfile(member))
                    with naming(member.name), open_binary(content) as binary:
                        yield from _text_pieces(_peekable(binary), options, member.name)
        while stream.read(_HEAD_BYTES):  # A compressor checks its trailer only at the very end.
            pass
    except tarfile.TarError as error:
        raise InputError(f"the archive is truncated or damaged ({error})") from None


class _WholeHeader(tarfile.TarInfo):
    """tarfile takes a missing or damaged header for the end of the archive, and would drop the rest in silence."""

    @classmethod
    def frombuf(cls, buf: bytes | bytearray, encoding: str, errors: str) -> Any:
        try:
            return super().frombuf(buf, encoding, errors)
        except tarfile.HeaderError as error:
            if buf == bytes(tarfile.BLOCKSIZE):
                raise
            raise tarfile.ReadError(error) from None


class _Filling(io.RawIOBase):
    """Lets a BufferedReader peek a whole head, however little one raw read of the source returns."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._source.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _peekable(source: Any) -> io.BufferedReader:
    return io.BufferedReader(_Filling(source), _HEAD_BYTES)


def _is_tar(stream: io.BufferedReader) -> bool:
    return stream.peek()[257:263] in (b"ustar\0", b"ustar ")


def _head(stream: io.BufferedReader, options: ReadOptions) -> str:
    head = decoded(io.BytesIO(stream.peek()), options.encoding).read(formats.HEAD_CHARACTERS - 4096)
    check_start(head)
    return head.removeprefix("\ufeff")
