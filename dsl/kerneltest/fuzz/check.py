"""Compares the outputs of the last ./run.sh with those expected. It exits with 1 if any is wrong.

want.npz has each output's values, and slack.npz how far each element may be from them.
"""

import json
import pathlib
import sys

import numpy as np

HERE = pathlib.Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))
import arrays

BLOCK_BITS = {"bfp_bf8": 8, "bfp_bf4": 4}


def read_blocks(buffer, bits):
    """A page is 64 exponents, one for each 16 elements, and then a sign and a magnitude for each element."""
    unplaced = {key: value for key, value in buffer.items() if key != "l1"}
    page, inside = np.divmod(arrays.places(unplaced | {"format": "u8", "page_size": 1024}), 1024)
    start = np.array(buffer["l1"]["offsets"])[page] if "l1" in buffer else page * buffer["page_size"]
    data = np.fromfile(HERE.parent / buffer["out"], "u1").astype(int)
    code = data[start + 64 + inside * bits // 8] >> inside * bits % 8 & (1 << bits) - 1
    sign, magnitude = np.divmod(code, 1 << bits - 1)
    return (1 - 2 * sign) * magnitude * 2.0 ** (data[start + inside // 16] - 127 - (bits - 2))


def main():
    want, slack, failed = np.load(HERE / "want.npz"), np.load(HERE / "slack.npz"), False
    for buffer in json.loads((HERE.parent / "manifest.json").read_bytes())["buffers"]:
        if buffer["role"] == "output":
            name, bits = buffer["name"], BLOCK_BITS.get(buffer["format"])
            got = read_blocks(buffer, bits) if bits else arrays.read(buffer)
            allowed = slack[name]
            wrong = np.count_nonzero(~((abs(got.astype(float) - want[name]) <= allowed) | np.isinf(allowed)))
            print(f"{name}: {wrong} of {got.size} elements are wrong")
            failed |= wrong > 0
    sys.exit(int(failed))


if __name__ == "__main__":
    main()
