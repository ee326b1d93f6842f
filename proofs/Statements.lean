import Model

/-!
Every claim that is made of the model, and the words that the claims use. There are no proofs here.

Each definition in the namespace `Statement` is a claim. The build fails unless `Proofs/` has a theorem of exactly that type.
A claim is about every rule set `R`, so about any options, any size of deck and any number of players.
-/

namespace Ligretto
variable (R : Rules)

/-! ## The laws of a policy, as `docs/policies.md` names them -/

def KeepsValid (σ τ : Position) : Prop := valid R τ ∧ τ.players.length = σ.players.length

def KeepsCentre (σ τ : Position) : Prop := τ.centre = σ.centre

def KeepsCards (given result : Pile) : Prop := result.Perm given

def OrdersEveryPlay (ms result : List Play) : Prop := result.Perm ms

/-- Each policy keeps the laws of its option, for the arguments that the engine can give it. -/
structure Lawful : Prop where
  misplay : ∀ σ i c, valid R σ → ¬σ.over → i < σ.players.length → c ∈ inPlay (σ.seat i) →
    KeepsValid R σ (penalty R σ i c) ∧ KeepsCentre σ (penalty R σ i c)
  stalemate : ∀ σ H, valid R σ → ¬σ.over → mayRemedy R σ → ¬dead R σ → (R.stalemate.shuffles → isReshuffle σ H) →
    KeepsValid R σ (remedy R σ H) ∧ KeepsCentre σ (remedy R σ H)
  refill : ∀ σ i, valid R σ → i < σ.players.length → KeepsValid R σ (σ.setSeat i (fill R (σ.seat i)))
  recycle : ∀ σ i cards, valid R σ → cards.Perm (σ.seat i).discard → cards ≠ [] → KeepsCards cards (newHand R cards)
  flip : ∀ σ i p, valid R σ → p = σ.seat i → p.hand ≠ [] →
    KeepsCards (p.hand ++ p.discard) ((turn R σ.singles p).hand ++ (turn R σ.singles p).discard)
  collision : ∀ ms, (ms.map (·.seat)).Nodup → OrdersEveryPlay ms (order R ms)

structure BuiltIn : Prop where
  misplay : ∀ f g, R.misplay ≠ .custom f g
  stalemate : ∀ f g h, R.stalemate ≠ .custom f g h
  refill : ∀ f, R.refill ≠ .custom f
  recycle : ∀ f g, R.recycle ≠ .custom f g
  flip : R.flip.custom = none
  collision : ∀ f g, R.collision ≠ .custom f g

/-! ## Other words -/

/-- A deal, and whatever moves lead to from it, refused ones too. -/
inductive Reachable : Position → Prop
  | deal {S σ} : Deal R S σ → Reachable σ
  | move {σ} (m : Move) : Reachable σ → m.atTable σ → Reachable (after R σ m)

/-- How many cards a move sends to the centre with a legal ruling. -/
def landings (m : Move) (r : Ruling) : Nat :=
  match m with
  | .play _ => if r.refusal = none then 1 else 0
  | _ => r.plays.countP (·.2 = none)

/-- A move of seat `i` alone: not a race, and not the remedy. -/
def Move.isBy (i : Nat) : Move → Prop
  | .race _ | .stalemate _ => False
  | m => m.seats = [i]

/-- The form in which `legal` lists a move: a play onto a new pile or a present top, and a recycle with no order. -/
def Move.isPlain (σ : Position) : Move → Prop
  | .play m => m.time = none ∧ ∀ o ∈ m.onto, o ∈ tops σ.centre
  | .recycle _ h => h = none
  | _ => True

/-- The move is accepted; a recycle with some order. -/
def Acceptable (σ : Position) : Move → Prop
  | .recycle i _ => ∃ h, accepted R σ (.recycle i h)
  | m => accepted R σ m

/-- Plays made one after another, as moves of their own: the last position, and each play's refusal. -/
def oneByOne (σ : Position) : List Play → Position × List (Play × Option Code)
  | [] => (σ, [])
  | m :: ms =>
    let (τ, refusals) := oneByOne (after R σ (.play m)) ms
    (τ, (m, (judge R σ (.play m)).refusal) :: refusals)

def bound (f : Int → Int → Int) : Int :=
  (Deck R).length * f 0 (f R.scoring.centre R.scoring.stack) + 4 * f 0 R.scoring.ten + f 0 R.scoring.out

/-- A play, a refill, a call, or a build that takes a card from the stack or the discard, if only by causing a refill. -/
def IsProgress (σ : Position) : Move → Prop
  | .play _ | .refill .. | .call _ => True
  | .build i c k =>
    let (p, q) := (σ.seat i, (after R σ (.build i c k)).seat i)
    q.stack ≠ p.stack ∨ q.discard ≠ p.discard
  | _ => False

/-- Some sequence of legal moves, by any seats, ends in progress. -/
inductive CanProgress : Position → Prop
  | now {σ} (i m) : i < σ.players.length → m.isBy i → accepted R σ m → IsProgress R σ m → CanProgress σ
  | later {σ} (i m) : i < σ.players.length → m.isBy i → accepted R σ m → CanProgress (after R σ m) → CanProgress σ

/-- The remedy, any number of times, with any shuffles. `end-round` cannot be repeated, so a reshuffle stands in. -/
inductive Remedied : Position → Position → Prop
  | never (σ) : Remedied σ σ
  | again {σ τ} (H) : Remedied σ τ → isReshuffle τ H →
    Remedied σ (remedy (if R.stalemate matches .endRound then { R with stalemate := .reshuffle } else R) τ H)

def Move.onto : Move → Option Owned
  | .play m => m.onto
  | _ => none

def Move.flips : Move → Bool
  | .flip _ => true
  | .recycle .. => R.andFlip
  | _ => false

/-- The conditions under which `a` does not disturb `b`. Commutation asks for them both ways round. -/
structure Independent (σ : Position) (a b : Move) : Prop where
  piles : ∀ o ∈ b.onto, pile σ o ≠ none ∧ ∀ o' ∈ a.onto, pile σ o' ≠ pile σ o
  ending : (after R σ a).over = σ.over
  flips : σ.singles ∨ R.flip.when = .stuck → ∀ m, a = .play m → ¬b.flips R
  reroute : R.reroute → ∀ o ∈ b.onto, o ∈ tops σ.centre

/-! ## The theorems -/

namespace Statement

def DealIsValid : Prop :=
  ∀ R S σ, Deal R S σ → valid R σ

/-- Any shuffles give a deal, if the row leaves a card for the stack. -/
def ShufflesGiveADeal : Prop :=
  ∀ R S (decks : List Pile), 2 ≤ decks.length → decks.length ≤ R.deck.maxPlayers →
    slots R decks.length < (Deck R).length → (∀ deck ∈ decks, deck.Perm (Deck R)) → Deal R S (deal R S decks)

def BuiltInKindsAreLawful : Prop :=
  ∀ R, BuiltIn R → Lawful R

def Preservation : Prop :=
  ∀ R σ m, Lawful R → valid R σ → m.atTable σ → valid R (after R σ m)

def ReachableIsValid : Prop :=
  ∀ R σ, Lawful R → Reachable R σ → valid R σ ∧ cardsAreConserved R σ ∧ pilesAscendInOneColour R σ

def RefusalChangesNothing : Prop :=
  ∀ R σ e, ¬e.isMisplay →
    (∀ m, (judge R σ m).refusal = some e → after R σ m = σ) ∧
    (∀ B m, (raceTurn R B σ m).refusal = some e → (raceTurn R B σ m).position = σ)

def Frozen : Prop :=
  ∀ R σ, σ.over →
    (∀ m, judge R σ m = { position := σ, refusal := some .roundOver }) ∧
    (∀ B m, raceTurn R B σ m = { position := σ, refusal := some .roundOver })

/-- Piles are top first, so `x <:+ y` says that `x` is the bottom of `y`. -/
def CentreGrows : Prop :=
  ∀ R σ m, Lawful R → valid R σ → m.atTable σ →
    (∀ x ∈ σ.centre, ∃ y ∈ (after R σ m).centre, x <:+ y) ∧
    (after R σ m).centre.flatten.length = σ.centre.flatten.length + landings m (judge R σ m)

def LegalIsAccepted : Prop :=
  ∀ R σ i m, valid R σ → (m ∈ legal R σ i ↔ m.isBy i ∧ m.isPlain σ ∧ Acceptable R σ m)

def LegalDependsOnlyOnTheView : Prop :=
  ∀ R σ τ i, view σ = view τ → legal R σ i = legal R τ i

def RaceIsAnOrder : Prop :=
  ∀ R σ ms, BuiltIn R → R.collision ≠ .bothBack → accepted R σ (.race ms) →
    (order R ms).Perm ms ∧ (after R σ (.race ms), (judge R σ (.race ms)).plays) = oneByOne R σ (order R ms)

def ScoreBounds : Prop :=
  ∀ R σ, valid R σ → ∀ i < σ.players.length,
    bound R min ≤ score R σ i + (σ.seat i).fines ∧ score R σ i + (σ.seat i).fines ≤ bound R max

/-- One card at most, and only for a seat whose own card was a misplay. -/
def OnlyAPenaltyGrowsAStack : Prop :=
  ∀ R σ m i, BuiltIn R → m.atTable σ → i < σ.players.length →
    (σ.seat i).stack.length < ((after R σ m).seat i).stack.length →
    R.misplay = .underStack ∧ ((after R σ m).seat i).stack.length = (σ.seat i).stack.length + 1 ∧
    ∃ q e, q.seat = i ∧ e.isMisplay ∧
      (m = .play q ∧ (judge R σ m).refusal = some e ∨ (q, some e) ∈ (judge R σ m).plays)

def OtherSeatsAreUntouched : Prop :=
  ∀ R σ m i j, BuiltIn R → i < σ.players.length → m.isBy i → j ≠ i → (after R σ m).seat j = σ.seat j

def WinnersAreSeats : Prop :=
  ∀ R S, (winners R S).Sublist S.seats

def StuckBySearch : Prop :=
  ∀ R σ, BuiltIn R → 1 ≤ R.flip.count → valid R σ → (stuck R σ ↔ ¬σ.over ∧ ¬CanProgress R σ)

def DeadBySearch : Prop :=
  ∀ R σ, BuiltIn R → 1 ≤ R.flip.count → (dead R σ ↔ ∀ τ, Remedied R σ τ → stuck R τ)

def Progress : Prop :=
  ∀ R σ, BuiltIn R → 1 ≤ R.flip.count → valid R σ → ¬σ.over →
    let remedyIsLegal := ∃ H, accepted R σ (.stalemate H)
    (R.trigger = .stuck → (remedyIsLegal ↔ ¬CanProgress R σ)) ∧ (R.trigger = .agreement → remedyIsLegal)

def Commutation : Prop :=
  ∀ R σ a b i j, BuiltIn R → valid R σ → i < σ.players.length → j < σ.players.length → i ≠ j →
    a.isBy i → b.isBy j → Independent R σ a b → Independent R σ b a →
    let (ab, ba) := (judge R (after R σ a) b, judge R (after R σ b) a)
    ab.refusal = (judge R σ b).refusal ∧ ba.refusal = (judge R σ a).refusal ∧
    ab.position.centre.Perm ba.position.centre ∧ ab.position = { ba.position with centre := ab.position.centre }

/-! ## Three claims that are false, even of the default rules `{}` and in positions that play can reach -/

/-- A stuck table makes a legal move that changes nothing, and so can make it for ever. -/
def ARoundNeedNotEnd : Prop :=
  ∃ σ H, Reachable {} σ ∧ stuck {} σ ∧ accepted {} σ (.stalemate H) ∧ after {} σ (.stalemate H) = σ

def TheCallerNeedNotWin : Prop :=
  ∃ σ, Reachable {} σ ∧ σ.caller = some 0 ∧ score {} σ 0 < score {} σ 1

def AMisplayNeedNotGrowTheStack : Prop :=
  ∃ σ m, Reachable {} σ ∧ (judge {} σ (.play m)).refusal.any (·.isMisplay) ∧
    ((after {} σ (.play m)).seat m.seat).stack.length = (σ.seat m.seat).stack.length

/-! ## The hypotheses can be met, and some are needed -/

def TheDefaultRulesCanBePlayed : Prop :=
  BuiltIn {} ∧ ∃ σ, Deal {} [] σ ∧ valid {} σ ∧ CanProgress {} σ ∧ ¬stuck {} σ

def ACustomKindCanBeLawful : Prop :=
  ∃ R, Lawful R ∧ ¬BuiltIn R ∧ ∃ σ, valid R σ

def PreservationNeedsTheLaws : Prop :=
  ∃ R σ m, valid R σ ∧ m.atTable σ ∧ ¬valid R (after R σ m)

def DifferentPositionsShareAView : Prop :=
  ∃ σ τ, valid {} σ ∧ valid {} τ ∧ σ ≠ τ ∧ view σ = view τ

def TwoLegalPlaysCanBeIndependent : Prop :=
  ∃ σ a b, valid {} σ ∧ a.seat ≠ b.seat ∧ accepted {} σ (.play a) ∧ accepted {} σ (.play b) ∧
    a.onto ≠ none ∧ b.onto ≠ none ∧ Independent {} σ (.play a) (.play b) ∧ Independent {} σ (.play b) (.play a)

/-- Of two equal cards one stays by default. Under `both-back` neither does, though the first of any order would. -/
def BothBackIsNoOrder : Prop :=
  let R : Rules := { collision := .bothBack }
  ∃ σ a b, valid {} σ ∧ (judge {} σ (.race [a, b])).plays = [(a, none), (b, some .tooLate)] ∧
    accepted R σ (.race [a, b]) ∧ after R σ (.race [a, b]) = σ ∧
    (oneByOne R σ [a, b]).1 ≠ σ ∧ (oneByOne R σ [b, a]).1 ≠ σ

def TheBoundsOfAScoreAreMet : Prop :=
  bound {} min = -80 ∧ bound {} max = 40 ∧ ∃ σ, valid {} σ ∧ score {} σ 0 = -80 ∧ score {} σ 1 = 40

end Statement
end Ligretto
