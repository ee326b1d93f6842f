"""The build fails on each way to claim a theorem without proving it, or to run other code than the model."""

import pytest

from .project import copy_with, lake

pytestmark = pytest.mark.proofs
LAST_IMPORT = "import Proofs.Witnesses\n"

# Each is a declaration, with what the build must say of it. Lean's own warnings are off, as a cheat would have them.
CHEATS = {
    "theorem unfinished : False := sorry": "unfinished rests on the axioms [sorryAx]",
    "axiom granted : False": "granted rests on the axioms [granted]",
    "theorem compiled : 2 ^ 10 = 1024 := by native_decide": "compiled rests on the axioms [",
    "def other := 2 @[implemented_by other] def swapped := 1": "swapped is implemented by other code",
    '@[extern "abs"] def foreign (n : UInt32) := n': "foreign is implemented by other code",
    "partial def endless (n : Nat) : Nat := endless n": "endless is partial or opaque",
    "unsafe def unchecked : Nat := unsafeCast 'a'": "unchecked is unsafe",
    "def forged._unsafe_rec := 1": "forged._unsafe_rec would be compiled in place of another definition",
    "def Ligretto.Statement.Unproved : Prop := 1 = 1": "Ligretto.Statement.Unproved has no proof",
}

SKIPPING_THE_KERNEL = """import Lean
set_option debug.skipKernelTC true in
run_meta
  Lean.addDecl <| .thmDecl
    { name := `skipped, levelParams := [], type := .const ``False [], value := .const ``True.intro [] }
"""


def test_the_build_refuses_each_cheat(tmp_path):
    cheats = "\n".join(["set_option warn.sorry false", *CHEATS])
    built = lake(copy_with(tmp_path, "Proofs.lean", LAST_IMPORT, LAST_IMPORT + cheats), "build")
    errors = "\n".join(line for line in built.stdout.splitlines() if line.startswith("error: Audit.lean"))
    assert built.returncode != 0
    assert [cheat for cheat, error in CHEATS.items() if error not in errors] == [], built.stdout


def test_leanchecker_refuses_a_proof_that_skipped_the_kernel(tmp_path):
    cheating = copy_with(tmp_path, "Protocol.lean", "import Protocol.Main\n", SKIPPING_THE_KERNEL)
    assert lake(cheating, "build", "+Protocol").returncode == 0
    checked = lake(cheating, "env", "leanchecker", "Protocol")
    assert checked.returncode != 0
    assert "skipped" in checked.stdout + checked.stderr
