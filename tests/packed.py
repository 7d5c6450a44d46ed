"""The data in a page, read back as its script would."""

import base64
import gzip
import json
import re
from decimal import Decimal
from itertools import accumulate


def unpacked(path):
    return unpack(re.search(r'<script id="data"[^>]*>(.*?)</script>', path.read_text(encoding="utf-8"))[1])


def unpack(packed):
    return json.loads(gzip.decompress(base64.b64decode(packed)), object_hook=restored)


def restored(data):
    if columns := data.get("\0records"):
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    if columns := data.get("\0rows"):
        return list(map(list, zip(*columns, strict=True)))
    if figures := data.get("\0figures"):
        numbers = (Decimal(count) / figures["scale"] for count in accumulate(figures["steps"]))
        return [f"{number:f}{figures['unit']}".replace("-", "−") for number in numbers]
    return data
