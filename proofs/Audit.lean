import Lean
import Proofs
import Protocol

/-!
This file fails to build if a statement has no proof, if a proof rests on more than Lean's three standard axioms, or if
the compiled program could differ from the definitions that the theorems are about.
-/

open Lean

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- Every declaration that does not come with Lean. -/
def ourDeclarations (env : Environment) : Array ConstantInfo :=
  (env.header.moduleNames.zip env.header.moduleData).flatMap fun (name, data) =>
    if [`Init, `Std, `Lean].contains name.getRoot then #[] else data.constants

/-- Lean compiles a recursive definition by way of a copy of it, which has no place in the source. -/
def isCompilersCopy (name : Name) : CoreM Bool :=
  return (Compiler.isUnsafeRecName? name).isSome && (← findDeclarationRangesCore? name).isNone

def objection (info : ConstantInfo) : CoreM (Option String) := do
  let env ← getEnv
  if ← isCompilersCopy info.name then return none
  if (Compiler.isUnsafeRecName? info.name).isSome then return "would be compiled in place of another definition"
  if info.isUnsafe then return "is unsafe"
  if info.isPartial || info matches .opaqueInfo _ then return "is partial or opaque"
  if (Compiler.getImplementedBy? env info.name).isSome || isExtern env info.name then
    return "is implemented by other code"
  let axioms := (← collectAxioms info.name).toList.filter (!standardAxioms.contains ·)
  return if axioms.isEmpty then none else s!"rests on the axioms {axioms}"

run_meta do
  let ours := ourDeclarations (← getEnv)
  for info in ours do
    if let some why ← objection info then logError m!"{info.name} {why}"
  let statements := ours.filter (·.name.getPrefix == `Ligretto.Statement)
  for statement in statements do
    unless ours.any fun info => info.isTheorem && info.type.isConstOf statement.name do
      logError m!"{statement.name} has no proof"
  logInfo m!"Audited {ours.size} declarations and {statements.size} statements."
