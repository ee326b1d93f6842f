import Model.Judge

/-! The table of refusal codes: how each is written, and the rule that it cites. -/

namespace Ligretto
variable (R : Rules)

def Code.entry : Code → String × String
  | .roundOver => ("round-over", "end.frozen")
  | .notAvailable => ("not-available", "play.sources")
  | .notFromStack => ("not-from-stack", "play.from-stack")
  | .noSuchPile => ("no-such-pile", "centre.shared")
  | .tooLate => ("too-late", "collision.too-late")
  | .needsOne => ("needs-one", "centre.opens-with-one")
  | .pileComplete => ("pile-complete", "centre.complete")
  | .wrongColour => ("wrong-colour", "centre.same-colour")
  | .wrongNumber => ("wrong-number", "centre.ascending")
  | .twoHands => ("two-hands", "collision.one-hand")
  | .handEmpty => ("hand-empty", "hand.flip")
  | .mustPlay => ("must-play", "hand.flip")
  | .handNotEmpty => ("hand-not-empty", "hand.recycle")
  | .discardEmpty => ("discard-empty", "hand.recycle")
  | .badShuffle => ("bad-shuffle", "hand.recycle")
  | .noGap => ("no-gap", "row.refill")
  | .stackEmpty => ("stack-empty", "row.refill")
  | .noBuilding => ("no-building", "build.allowed")
  | .wrongSource => ("wrong-source", "build.sources")
  | .noSuchSlot => ("no-such-slot", "build.allowed")
  | .sameSlot => ("same-slot", "build.sources")
  | .refillOnly => ("refill-only", "build.gap")
  | .buildColour => ("build-colour", "build.colour")
  | .buildNumber => ("build-number", "build.descending")
  | .stackNotEmpty => ("stack-not-empty", "end.call")
  | .notStuck => ("not-stuck", "stalemate.when")

/-- The rule that `m` breaks when `σ` refuses it with `e`. -/
def cites (σ : Position) : Move → Code → String
  | .build i c _, .notAvailable => if c ∈ (σ.seat i).row.flatten then "build.run" else "build.sources"
  | .stalemate _, .badShuffle => "stalemate.remedy"
  | _, e => e.entry.2

/-- The rule that one play of the race `ms` breaks. `σ` is the position before the race. -/
def citesInRace (σ : Position) (ms : List Play) (m : Play) (e : Code) : String :=
  let covered := m.onto.any fun o => σ.centre.any (o ∈ ·.tail)
  if e = .tooLate ∧ (m ∈ bounced R σ ms ∨ ¬covered) then "collision.one-stays" else e.entry.2

end Ligretto
