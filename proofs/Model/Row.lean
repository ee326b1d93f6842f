import Model.Play

/-! Refills and builds. Their objections read one player only. -/

namespace Ligretto
variable (R : Rules)

def whyNotRefill (p : Player) (k : Nat) : Option Code :=
  if ¬p.isGap k then some .noGap
  else if p.stack = [] then some .stackEmpty
  else none

def movable (p : Player) : List Card :=
  if R.building.any (·.runs) then tops [p.stack, p.discard] ++ p.row.flatten else inPlay p

def whyNotBuild (p : Player) (c : Card) (k : Nat) : Option Code :=
  match R.building with
  | none => some .noBuilding
  | some b =>
    if c ∉ movable R p then some .notAvailable
    else if place p c ∉ b.sources then some .wrongSource
    else if p.row.length ≤ k then some .noSuchSlot
    else if c ∈ p.slot k then some .sameSlot
    else match p.slot k with
      | [] => if b.gaps = .refill ∨ place p c = .stack then some .refillOnly else none
      | t :: _ => clash R b c t

def shift (p : Player) (c : Card) (k : Nat) : Player :=
  let q := p.without c
  { q with row := q.row.set k (run p c ++ q.slot k) }

/-- Each card and slot for which a build meets no objection. -/
def builds (p : Player) : List (Card × Nat) :=
  (movable R p).flatMap fun c => ((List.range p.row.length).filter (whyNotBuild R p c · = none)).map (c, ·)

end Ligretto
