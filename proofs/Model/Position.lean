/-! Cards, positions and moves. -/

namespace Ligretto

/-- A suit is its place in `RGBY` or `SHDC`. -/
structure Card where
  suit : Fin 4
  rank : Nat
  deriving DecidableEq

/-- A card in the centre, `c@i`. -/
structure Owned where
  card : Card
  owner : Nat
  deriving DecidableEq

/-- Cards, top first. -/
abbrev Pile := List Card

structure Player where
  stack : Pile := []
  row : List Pile := []
  hand : Pile := []
  discard : Pile := []
  fines : Nat := 0
  deriving DecidableEq

structure Position where
  players : List Player
  centre : List (List Owned) := []
  over : Bool := false
  caller : Option Nat := none
  singles : Bool := false
  deriving DecidableEq

/-- `σᵢ` -/
def Position.seat (σ : Position) (i : Nat) : Player := σ.players.getD i {}

/-- `σ{σᵢ ≔ p}` -/
def Position.setSeat (σ : Position) (i : Nat) (p : Player) : Position :=
  { σ with players := σ.players.set i p }

/-- `p.row[k]` -/
def Player.slot (p : Player) (k : Nat) : Pile := p.row.getD k []

/-- The top of each pile that has one. -/
def tops {α : Type} (piles : List (List α)) : List α := piles.filterMap List.head?

inductive Place | stack | discard | row
  deriving DecidableEq

structure Play where
  seat : Nat
  card : Card
  onto : Option Owned
  /-- `at(m)` -/
  time : Option Rat := none
  deriving DecidableEq

/-- The page allows a negative slot, which is refused as a slot past the end of the row is. -/
inductive Move
  | play (m : Play)
  | race (ms : List Play)
  | flip (i : Nat)
  | recycle (i : Nat) (h : Option Pile)
  | refill (i k : Nat)
  | build (i : Nat) (c : Card) (k : Nat)
  | call (i : Nat)
  | stalemate (H : Option (List Pile))
  deriving DecidableEq

/-- The seats that make a move. The remedy belongs to the table. -/
def Move.seats : Move → List Nat
  | .play m => [m.seat]
  | .race ms => ms.map (·.seat)
  | .flip i | .recycle i _ | .refill i _ | .build i _ _ | .call i => [i]
  | .stalemate _ => []

/-- A seat outside the table makes no move at all. -/
abbrev Move.atTable (m : Move) (σ : Position) : Prop := ∀ i ∈ m.seats, i < σ.players.length

inductive Code
  | roundOver | notAvailable | notFromStack | noSuchPile | tooLate
  | needsOne | pileComplete | wrongColour | wrongNumber
  | twoHands | handEmpty | mustPlay | handNotEmpty | discardEmpty | badShuffle | noGap | stackEmpty
  | noBuilding | wrongSource | noSuchSlot | sameSlot | refillOnly | buildColour | buildNumber
  | stackNotEmpty | notStuck
  deriving DecidableEq

def Code.isMisplay : Code → Bool
  | .needsOne | .pileComplete | .wrongColour | .wrongNumber => true
  | _ => false

/-- The outcome of a move. It is legal if it has no `refusal`. -/
structure Ruling where
  position : Position
  refusal : Option Code := none
  /-- The plays of a race in the order in which they counted, each with its own refusal. -/
  plays : List (Play × Option Code) := []
  deriving DecidableEq

/-- A player as the table sees them, with `none` for each hidden card. -/
structure SeenPlayer where
  stack : List (Option Card)
  row : List Pile
  hand : List (Option Card)
  discard : List (Option Card)
  fines : Nat
  deriving DecidableEq

structure Sight where
  players : List SeenPlayer
  centre : List (List Owned)
  over : Bool
  caller : Option Nat
  singles : Bool
  deriving DecidableEq

def hidden (x : Pile) : List (Option Card) := x.map fun _ => none

def topShown : Pile → List (Option Card)
  | [] => []
  | c :: below => some c :: hidden below

def Player.seen (p : Player) : SeenPlayer :=
  { p with stack := topShown p.stack, hand := hidden p.hand, discard := topShown p.discard }

/-- What a seat may see. Nobody looks into their own hand, so it is the same for every seat. -/
def view (σ : Position) : Sight := { σ with players := σ.players.map Player.seen }

end Ligretto
