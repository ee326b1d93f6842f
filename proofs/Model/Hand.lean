import Model.Play

/-! Flipping and recycling. -/

namespace Ligretto
variable (R : Rules)

def held (σ : Position) (i : Nat) : Bool :=
  R.flip.when = .stuck && (plays σ i).any (whyNotPlay R σ · = none)

/-- The hand and the discard after a flip. -/
def Flipping.turn (f : Flipping) (singles : Bool) (hand discard : Pile) : Pile × Pile :=
  let k := if singles then 1 else f.count
  let topUp := f.short = .topUp ∧ hand.length < k
  let h := if topUp then hand ++ discard.reverse else hand
  let d := if topUp then [] else discard
  let shown := if f.shows = .third then (h.take k).reverse else h.take k
  (h.drop k, shown ++ d)

/-- The page's `turn(σ, p)`, which reads only `singles` of `σ`. -/
def turn (singles : Bool) (p : Player) : Player :=
  let piles := (R.flip.custom.getD R.flip.turn) singles p.hand p.discard
  { p with hand := piles.1, discard := piles.2 }

def whyNotFlip (σ : Position) (i : Nat) : Option Code :=
  if (σ.seat i).hand = [] then some .handEmpty
  else if held R σ i then some .mustPlay
  else none

/-- The new hand, given the discard, or given the shuffle where the kind shuffles. -/
def newHand (cards : Pile) : Pile :=
  match R.recycle with
  | .turnOver => cards.reverse
  | .shuffle => cards
  | .custom _ newHand => newHand cards

def gather (p : Player) (h : Option Pile) : Player :=
  { p with hand := newHand R (if R.recycle.shuffles then h.getD [] else p.discard), discard := [] }

def whyNotRecycle (σ : Position) (i : Nat) (h : Option Pile) : Option Code :=
  let p := σ.seat i
  if p.hand ≠ [] then some .handNotEmpty
  else if p.discard = [] then some .discardEmpty
  else if R.andFlip ∧ held R σ i then some .mustPlay
  else if R.recycle.shuffles ∧ ¬h.any (·.isPerm p.discard) then some .badShuffle
  else none

end Ligretto
