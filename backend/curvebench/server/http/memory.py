import ctypes

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, and each keeps what its largest request needed.

    Under twenty readers that adds over 100 MB. Only threads that start afterwards are affected.
    """
    _set_option(_M_ARENA_MAX, 1)


def return_large_blocks() -> None:
    """Once it has freed one body, glibc would put the next ones on its heap and keep that space."""
    _set_option(_M_MMAP_THRESHOLD, 1 << 20)


def _set_option(option: int, value: int) -> None:
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(option, value)
