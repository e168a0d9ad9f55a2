"""Rebuild the values that harness_pack.m laid out flat.

oct2py itself would hide their types, and takes long over each cell and struct.
"""

from collections import deque
from typing import Any

import numpy as np

from .values import Int64, Opaque, Sparse, StructArray, Value

DTYPES = {"double": "float64", "single": "float32", "logical": "bool", "char": "uint8"}
DTYPES |= {name: name for n in (8, 16, 32, 64) for name in (f"int{n}", f"uint{n}")}


def unpack(packed: Any, count: int) -> list[Value]:
    """The first `count` nodes are the values; the others are their parts, by levels."""
    text = packed["text"].astype(np.uint8).tobytes().decode(errors="replace")
    classes, fields = (part.split("\n")[:-1] for part in text.split("\x1f", 1))
    numbers, imaginary = packed["numbers"].ravel(), packed["imaginary"].ravel()
    sizes = deque(packed["sizes"].ravel().astype(int).tolist())
    names = deque(fields)

    nodes = []
    for kind, (axes, width, *flags) in zip(
        classes, packed["nodes"].astype(int).tolist(), strict=True
    ):
        shape = [sizes.popleft() for _ in range(axes)]
        nodes.append((kind, shape, [names.popleft() for _ in range(width)], flags))

    # A node's parts come after it, so nodes are built from the last.
    built: list[Value] = [None] * len(nodes)
    parts_end, numbers_end = len(nodes), len(numbers) - 1
    for k in range(len(nodes) - 1, -1, -1):
        kind, shape, keys, (is_complex, is_sparse) = nodes[k]
        size = shape[0] * shape[1] if len(shape) == 2 else int(np.prod(shape))
        if kind in DTYPES:
            part = slice(numbers_end - size, numbers_end)
            array, numbers_end = numbers[part].astype(DTYPES[kind]), part.start
            if kind.endswith("int64"):
                halves = np.c_[numbers[part], imaginary[part]].astype(np.uint32)
                array = (
                    halves.view(Int64).view(kind)
                    if kind == "int64"
                    else halves.view(kind)
                )
            elif is_complex:
                array = array.astype(np.result_type(array, np.complex64))
                array.imag = imaginary[part]
            array = array.reshape(shape, order="F")
            array = array.view(Sparse) if is_sparse else array
            built[k] = _text(array) if kind == "char" else array
        elif kind in ("cell", "struct"):
            width = len(keys) if kind == "struct" else 1
            items = built[parts_end - size * width : parts_end]
            parts_end -= size * width
            if kind == "struct":
                rows = (items[j * width : (j + 1) * width] for j in range(size))
                items = [dict(zip(keys, row, strict=True)) for row in rows]
            single = kind == "struct" and size == 1
            built[k] = items[0] if single else _nested(items, shape)
            if kind == "struct" and 1 < size == max(shape):
                built[k] = StructArray(items)
        else:
            built[k] = Opaque(kind.replace("_handle", ""))
    return built[:count]


def _text(array: Any) -> Value:
    if len(array) > 1:
        return [_text(row[None]).rstrip() for row in array]
    return array.tobytes().decode(errors="replace")


def _nested(items: list[Value], shape: list[int]) -> list[Value]:
    """By rows, as Python would nest them, with no axis of length 1."""
    axes = [length for length in shape if length != 1]
    if len(axes) < 2 or not items:
        return items
    return [_nested(items[row :: axes[0]], axes[1:]) for row in range(axes[0])]
