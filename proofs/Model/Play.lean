import Model.Valid

/-! Settling, the centre, and playing a card. -/

namespace Ligretto
variable (R : Rules)

def draw (p : Player) (k : Nat) : Player :=
  { p with stack := p.stack.tail, row := p.row.set k (p.stack.take 1) }

def Player.isGap (p : Player) (k : Nat) : Bool := p.row[k]? = some []

def fill (p : Player) : Player :=
  match R.refill with
  | .atOnce => (List.range p.row.length).foldl (fun p k => if p.isGap k then draw p k else p) p
  | .byMove => p
  | .custom afterMove => afterMove p

def finish (σ : Position) (i : Nat) : Position :=
  if R.ending = .onEmpty ∧ (σ.seat i).stack = [] then { σ with over := true, caller := some i } else σ

def settle (σ : Position) (i : Nat) : Position := finish R (σ.setSeat i (fill R (σ.seat i))) i

def misfit (c : Card) : Option Card → Option Code
  | none => if num R c = 1 then none else some .needsOne
  | some t =>
    if num R t = R.deck.ranks then some .pileComplete
    else if c.suit ≠ t.suit then some .wrongColour
    else if num R c ≠ num R t + 1 then some .wrongNumber
    else none

/-- Whether `c` fits the top of the centre pile `x`, or opens a pile if `x` is empty. -/
def fits (c : Card) (x : List Owned) : Bool := misfit R c (x.head?.map (·.card)) = none

def wanted (σ : Position) (c : Card) : Bool := ([] :: σ.centre).any (fits R c)

def inPlay (p : Player) : List Card := tops (p.stack :: p.discard :: p.row)

/-- Where a card lies that is in play or in the row. -/
def place (p : Player) (c : Card) : Place :=
  if p.stack.head? = some c then .stack else if p.discard.head? = some c then .discard else .row

def slotOf (p : Player) (c : Card) : Nat := p.row.findIdx (c ∈ ·)

/-- `c`, with whatever lies on it. -/
def run (p : Player) (c : Card) : Pile :=
  if place p c = .row then (p.slot (slotOf p c)).takeWhile (· ≠ c) ++ [c] else [c]

/-- `p − c`. A covered card leaves with its `run`. -/
def Player.without (p : Player) (c : Card) : Player :=
  match place p c with
  | .stack => { p with stack := p.stack.tail }
  | .discard => { p with discard := p.discard.tail }
  | .row => { p with row := p.row.set (slotOf p c) ((p.slot (slotOf p c)).dropWhile (· ≠ c)).tail }

def released (c : Card) : Bool :=
  match R.stackPlay with
  | .any => true
  | .noOnes => num R c ≠ 1
  | .never => false

def pile (σ : Position) (o : Owned) : Option (List Owned) := σ.centre.find? (o ∈ ·)

/-- The pile that a play is meant for: `pile(o)`, or the empty pile to open one. -/
def target (σ : Position) (m : Play) : List Owned := (m.onto.bind (pile σ)).getD []

def whyNotPlay (σ : Position) (m : Play) : Option Code :=
  let p := σ.seat m.seat
  if m.card ∉ inPlay p then some .notAvailable
  else if place p m.card = .stack ∧ ¬released R m.card then some .notFromStack
  else match m.onto with
    | none => misfit R m.card none
    | some o => match pile σ o with
      | none => some .noSuchPile
      | some x =>
        if fits R m.card x then none
        else if fits R m.card [o] then some .tooLate
        else misfit R m.card (x.head?.map (·.card))

/-- Each card in play of seat `i`, onto a new pile and onto each present top. -/
def plays (σ : Position) (i : Nat) : List Play :=
  (inPlay (σ.seat i)).flatMap fun c => (none :: (tops σ.centre).map some).map fun o => ⟨i, c, o, none⟩

def land (σ : Position) (i : Nat) (c : Card) (x : List Owned) : Position :=
  settle R { σ.setSeat i ((σ.seat i).without c) with
    centre := (⟨c, i⟩ :: x) :: σ.centre.erase x, singles := false } i

def detour (σ : Position) (c : Card) : Option (List Owned) :=
  if R.reroute then
    (List.range σ.players.length).findSome? fun i =>
      σ.centre.find? fun x => x.head?.any (·.owner = i) && fits R c x
  else none

/-- `penalise`, before any settling. -/
def penalty (σ : Position) (i : Nat) (c : Card) : Position :=
  match R.misplay with
  | .underStack => let p := (σ.seat i).without c; σ.setSeat i { p with stack := p.stack ++ [c] }
  | .takeBack => σ
  | .fine points => σ.setSeat i { σ.seat i with fines := (σ.seat i).fines + points }
  | .custom penalise _ => penalise σ i c

def penalise (σ : Position) (i : Nat) (c : Card) : Position :=
  let σ' := penalty R σ i c
  match R.misplay with
  | .underStack => settle R σ' i
  | .custom _ movedCards => if ¬σ'.over ∧ movedCards (σ.seat i) (σ'.seat i) then settle R σ' i else σ'
  | _ => σ'

end Ligretto
