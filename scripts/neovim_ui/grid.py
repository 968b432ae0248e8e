"""The cells that Neovim has drawn, kept by the events of `:help ui-linegrid`."""

from typing import Any, NamedTuple


class Cell(NamedTuple):
    text: str
    # The number of the cell's style in `Grid.styles`.
    style: int


BLANK = Cell(" ", 0)


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.rows = [[BLANK] * width for _ in range(height)]
        self.styles: dict[int, dict[str, Any]] = {0: {}}
        self.cursor_row = 0

    def __str__(self) -> str:
        return "\n".join("".join(cell.text for cell in row).rstrip() for row in self.rows)

    def apply(self, event: str, arguments: list[Any]) -> None:
        if event == "hl_attr_define":
            self.styles[arguments[0]] = arguments[1]
        elif event == "grid_cursor_goto":
            self.cursor_row = arguments[1]
        elif event == "grid_clear":
            self.rows = [[BLANK] * self.width for _ in self.rows]
        elif event == "grid_scroll":
            self._scroll(*arguments[1:6])
        elif event == "grid_line":
            self._write(*arguments[1:4])

    def foreground(self, cell: Cell) -> int | None:
        return self.styles[cell.style].get("foreground")

    def _scroll(self, top: int, bottom: int, left: int, right: int, distance: int) -> None:
        before = [row[left:right] for row in self.rows]
        for row in range(max(top, top - distance), min(bottom, bottom - distance)):
            self.rows[row][left:right] = before[row + distance]

    def _write(self, row: int, column: int, runs: list[list[Any]]) -> None:
        """A run is a text, and perhaps a style and a count. With no style, it has that of the run before it."""
        style = 0
        for text, *rest in runs:
            style = rest[0] if rest else style
            count = rest[1] if len(rest) > 1 else 1
            self.rows[row][column : column + count] = [Cell(text, style)] * count
            column += count
