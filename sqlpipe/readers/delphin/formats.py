"""The DELPH-IN file formats. Each module has `recognises(head)` and `read(stream)`."""

from types import ModuleType

from sqlpipe.readers.delphin import ace, dmrs_json, dmrx, export, mrs_json, mrx, simpledmrs, simplemrs

CODECS: dict[str, ModuleType] = {
    "export": export,
    "ace": ace,
    "simplemrs": simplemrs,
    "mrs-json": mrs_json,
    "mrx": mrx,
    "dmrx": dmrx,
    "dmrs-json": dmrs_json,
    "simpledmrs": simpledmrs,
}
