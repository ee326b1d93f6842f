"""`python -m tests.compatibility` adds what is new to surface.txt. It never takes a line away."""

from .surface import FILE, listed, present

new = present() - listed()
FILE.write_text("".join(f"{line}\n" for line in sorted(listed() | new)), encoding="utf-8", newline="\n")
print(*sorted(new), f"{len(new)} added to {FILE.name}", sep="\n")
