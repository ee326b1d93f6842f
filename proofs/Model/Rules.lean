import Model.Position

/-!
The rule set. The defaults are those of Ligretto.
A `custom` kind stands for any class that a user writes: its arguments are that class's methods.
-/

namespace Ligretto

inductive Suits | RGBY | SHDC deriving DecidableEq
inductive Order | up | down deriving DecidableEq

structure DeckOption where
  suits : Suits := .RGBY
  ranks : Nat := 10
  order : Order := .up
  maxPlayers : Nat := 12

structure Layout where
  stack : Nat := 10
  row : List Nat := [5, 4, 3]

inductive Handicap | none | fixed (extra : List Int) | progressive (step : Nat)

inductive StackPlay | any | noOnes | never

inductive Refilling
  | atOnce | byMove
  | custom (afterMove : Player → Player)

inductive Ending | onCall | onEmpty deriving DecidableEq

inductive Misplay
  | underStack | takeBack | fine (points : Nat)
  | custom (penalise : Position → Nat → Card → Position) (movedCards : Player → Player → Bool)

inductive Collision
  | bottomCard | firstToReach | bothBack
  | custom (order : List Play → List Play) (sentBack : Position → List Play → List Play)

inductive When | anyTime | stuck deriving DecidableEq
inductive Short | turnRest | topUp deriving DecidableEq
inductive Shows | third | first deriving DecidableEq

structure Flipping where
  count : Nat := 3
  when : When := .anyTime
  short : Short := .turnRest
  shows : Shows := .third
  /-- A `turn` to use in place of the built-in one. -/
  custom : Option (Bool → Pile → Pile → Pile × Pile) := none

inductive Recycling
  | turnOver | shuffle
  | custom (shuffles : Bool) (newHand : Pile → Pile)

inductive Step | one | any deriving DecidableEq
inductive Colour | opposite | different deriving DecidableEq
inductive Gaps | refill | any deriving DecidableEq

/-- The keys of `building = down`. -/
structure Down where
  step : Step
  colour : Colour
  sources : List Place
  runs : Bool
  gaps : Gaps

inductive Stalemate
  | reshuffle | endRound | rotateHand | rotateStack | flipSingles
  | custom (shuffles : Bool) (remedy : Position → List Pile → Position) (hopes : Player → List (Card × Place))

inductive Trigger | stuck | agreement deriving DecidableEq

structure Scoring where
  centre : Int := 1
  stack : Int := -2
  ten : Int := 0
  out : Int := 0

inductive Win | points (points : Nat) | rounds (rounds : Nat) | «open»
inductive Ties | share | playOn deriving DecidableEq

structure Rules where
  deck : DeckOption := {}
  layout : Layout := {}
  handicap : Handicap := .none
  stackPlay : StackPlay := .any
  refill : Refilling := .atOnce
  ending : Ending := .onCall
  misplay : Misplay := .underStack
  collision : Collision := .bottomCard
  reroute : Bool := false
  flip : Flipping := {}
  recycle : Recycling := .turnOver
  andFlip : Bool := false
  building : Option Down := none
  stalemate : Stalemate := .reshuffle
  trigger : Trigger := .stuck
  scoring : Scoring := {}
  win : Win := .points 99
  ties : Ties := .share

/-- Whether a recycle must bring a new order for the cards. -/
def Recycling.shuffles : Recycling → Bool
  | .turnOver => false
  | .shuffle => true
  | .custom shuffles _ => shuffles

/-- Whether the remedy must bring a new hand for each seat. -/
def Stalemate.shuffles : Stalemate → Bool
  | .reshuffle => true
  | .custom shuffles _ _ => shuffles
  | _ => false

end Ligretto
