import Model.Rules

/-! The deck, and the positions in which its cards could lie. -/

namespace Ligretto
variable (R : Rules)

def Deck : List Card :=
  (List.finRange 4).flatMap fun s => (List.range' 1 R.deck.ranks).map fun r => ⟨s, r⟩

def num (c : Card) : Nat :=
  if R.deck.order = .up then c.rank
  else if c.rank = 1 then 1
  else R.deck.ranks + 2 - c.rank

def slots (n : Nat) : Nat := R.layout.row.getD (min (n - 2) (R.layout.row.length - 1)) 0

/-- `R B` against `G Y`, and `H D` against `S C`. -/
def side (c : Card) : Bool :=
  match R.deck.suits with
  | .RGBY => c.suit = 0 ∨ c.suit = 2
  | .SHDC => c.suit = 1 ∨ c.suit = 2

def clash (b : Down) (c t : Card) : Option Code :=
  if b.colour = .opposite ∧ side R c = side R t then some .buildColour
  else if b.colour = .different ∧ c.suit = t.suit then some .buildColour
  else if b.step = .one ∧ num R c + 1 ≠ num R t then some .buildNumber
  else if b.step = .any ∧ num R c ≥ num R t then some .buildNumber
  else none

/-- Whether `c` may lie directly on `t` in a row. -/
def liesOn (c t : Card) : Bool := R.building.any fun b => clash R b c t = none

/-- Whether each card of a row pile may lie on the one below it. -/
def built : Pile → Bool
  | c :: t :: below => liesOn R c t && built (t :: below)
  | _ => true

def Player.cards (p : Player) : List Card := p.stack ++ p.row.flatten ++ p.hand ++ p.discard

/-- Each `c` such that `c@i` is in the centre. -/
def landed (σ : Position) (i : Nat) : List Card :=
  (σ.centre.flatten.filter (·.owner = i)).map (·.card)

/-- Each player's cards, wherever they lie, are exactly one deck. -/
abbrev cardsAreConserved (σ : Position) : Prop :=
  ∀ i < σ.players.length, ((σ.seat i).cards ++ landed σ i).Perm (Deck R)

/-- Each centre pile has cards, all of one suit, numbered 1, 2, 3, … from the bottom. -/
abbrev pilesAscendInOneColour (σ : Position) : Prop :=
  ∀ x ∈ σ.centre, x ≠ [] ∧ (∀ a ∈ x, ∀ b ∈ x, a.card.suit = b.card.suit) ∧
    x.reverse.map (num R ·.card) = List.range' 1 x.length

abbrev rowsAreBuilt (σ : Position) : Prop :=
  ∀ i < σ.players.length, (σ.seat i).row.length = slots R σ.players.length ∧ ∀ x ∈ (σ.seat i).row, built R x

structure valid (σ : Position) : Prop where
  table : 2 ≤ σ.players.length ∧ σ.players.length ≤ R.deck.maxPlayers
  cards : cardsAreConserved R σ
  rows : rowsAreBuilt R σ
  piles : pilesAscendInOneColour R σ
  owners : ∀ o ∈ σ.centre.flatten, o.owner < σ.players.length
  caller : ∀ i ∈ σ.caller, σ.over ∧ i < σ.players.length

instance (σ : Position) : Decidable (valid R σ) :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _ ∧ _ ∧ _)
    ⟨fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩, fun ⟨a, b, c, d, e, f⟩ => ⟨a, b, c, d, e, f⟩⟩

end Ligretto
