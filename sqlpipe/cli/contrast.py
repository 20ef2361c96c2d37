def contrast() -> None:
    raise NotImplementedError
