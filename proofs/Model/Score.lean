import Model.Valid

/-! Scores, the match, and the deal, which a handicap makes depend on the earlier scores. -/

namespace Ligretto
variable (R : Rules)

/-- All that a seat's score depends on. -/
structure Count where
  centre : Nat
  tens : Nat
  stack : Nat
  out : Bool
  fines : Nat

def Count.points (n : Count) : Int :=
  R.scoring.centre * n.centre + R.scoring.ten * n.tens + R.scoring.stack * n.stack +
    (if n.out then R.scoring.out else 0) - n.fines

def score (σ : Position) (i : Nat) : Int :=
  Count.points R {
    centre := (landed σ i).length, tens := (landed σ i).countP (num R · = R.deck.ranks),
    stack := (σ.seat i).stack.length, out := σ.caller = some i, fines := (σ.seat i).fines }

/-- For each round, each seat's score. -/
abbrev Match := List (List Int)

def Match.seats (S : Match) : List Nat := List.range (S.headD []).length

def total (S : Match) (i : Nat) : Int := (S.map (·.getD i 0)).sum

def due (S : Match) : Bool :=
  match R.win with
  | .points points => S.seats.any (total S · ≥ points)
  | .rounds rounds => S.length ≥ rounds
  | .open => false

/-- The seats with the highest total. -/
def leaders (S : Match) : List Nat := S.seats.filter fun i => S.seats.all (total S · ≤ total S i)

def winners (S : Match) : List Nat :=
  if ¬due R S then []
  else if R.ties = .playOn ∧ (leaders S).length > 1 then []
  else leaders S

def extra (S : Match) (i : Nat) : Int :=
  match R.handicap with
  | .none => 0
  | .fixed extra => extra.getD i 0
  | .progressive step => step * S.countP fun round => i ∈ leaders [round]

def stackSize (S : Match) (n i : Nat) : Nat :=
  max 1 (min (R.layout.stack + extra R S i).toNat ((Deck R).length - slots R n))

/-- `σ` is a deal for its players, after the rounds `S`. -/
abbrev Deal (S : Match) (σ : Position) : Prop :=
  let n := σ.players.length
  2 ≤ n ∧ n ≤ R.deck.maxPlayers ∧ σ = { players := σ.players } ∧ ∀ i < n,
    let p := σ.seat i
    p.cards.Perm (Deck R) ∧ p.stack.length = stackSize R S n i ∧
    p.row.length = slots R n ∧ (∀ x ∈ p.row, x.length = 1) ∧ p.discard = [] ∧ p.fines = 0

/-- Lay out one shuffled deck for each seat. -/
def deal (S : Match) (decks : List Pile) : Position where
  players := decks.mapIdx fun i deck =>
    let size := stackSize R S decks.length i
    let rest := deck.drop size
    { stack := deck.take size, row := (rest.take (slots R decks.length)).map ([·]),
      hand := rest.drop (slots R decks.length) }

end Ligretto
