"""Fills an input from a .npy file, or saves an output as one: arrays.py NAME FILE.npy

A page is a row, or a 32x32 tile stored as four 16x16 faces. Tiles follow each other row by row.
"""

import json
import math
import pathlib
import sys

import numpy as np

HERE = pathlib.Path(__file__).parent
STORED = {"bf16": "<u2", "f16": "<f2", "f32": "<f4", "si32": "<i4", "u32": "<u4", "u16": "<u2", "u8": "u1"}


def places(buffer):
    """Where each element is in the buffer's file, counted in elements."""
    size = np.dtype(STORED[buffer["format"]]).itemsize
    *outer, rows, cols = [1, 1] + buffer["paged_shape"]
    matrix, row, col = np.ogrid[: math.prod(outer), :rows, :cols]
    if buffer["row_major"]:
        page, inside = matrix * rows + row, col
    else:
        page = (matrix * -(-rows // 32) + row // 32) * -(-cols // 32) + col // 32
        inside = row % 32 // 16 * 512 + col % 32 // 16 * 256 + row % 16 * 16 + col % 16
    start = np.array(buffer["l1"]["offsets"])[page] if "l1" in buffer else page * buffer["page_size"]
    return (start // size + inside).reshape(buffer["shape"])


def fill(buffer, values):
    stored = np.dtype(STORED[buffer["format"]])
    if list(values.shape) != buffer["shape"]:
        sys.exit(f"the array has shape {list(values.shape)}, not {buffer['shape']}")
    if buffer["format"] == "bf16":  # rounds to nearest even
        bits = values.astype(np.float32).view(np.uint32)
        values = np.where(np.isnan(values), bits >> 16 | 0x40, (bits + 0x7FFF + (bits >> 16 & 1)) >> 16)
    elif stored.kind != "f" and not np.array_equal(values.astype(stored), values):
        sys.exit(f"the array holds numbers that {buffer['format']} cannot")
    data = np.zeros(buffer["size"] // stored.itemsize, stored)
    data[places(buffer)] = values
    data.tofile(HERE / buffer["in"])


def read(buffer):
    values = np.fromfile(HERE / buffer["out"], STORED[buffer["format"]])[places(buffer)]
    return (values.astype(np.uint32) << 16).view(np.float32) if buffer["format"] == "bf16" else values


def main():
    manifest = json.loads((HERE / "manifest.json").read_bytes())
    buffers = {b["name"]: b for b in manifest["buffers"] if b["role"] in ("input", "output")}
    if len(sys.argv) != 3 or sys.argv[1] not in buffers:
        sys.exit(f"usage: arrays.py NAME FILE.npy, where NAME is one of {list(buffers)}")
    buffer, path = buffers[sys.argv[1]], sys.argv[2]
    if buffer["format"] not in STORED:
        sys.exit(f"{buffer['format']} is a block format, which only Tilewright converts")
    if buffer["role"] == "input":
        fill(buffer, np.load(path))
    else:
        np.save(path, read(buffer))


if __name__ == "__main__":
    main()
