import Proofs.Progress

/-! Concrete positions, which the kernel checks by running the model. -/

namespace Ligretto.Witness

def red (rank : Nat) : Card := ⟨0, rank⟩
def green (rank : Nat) : Card := ⟨1, rank⟩

/-- Nobody shuffled: each stack is R1 to R10 with R1 on top, and each row is G1 to G5. -/
def sorted : Position := deal {} [] [Deck {}, Deck {}]

/-- Three 1s are at the bottom of each stack. G1 is on top of each hand, where no flip shows it. -/
def buried : Position :=
  let others := (Deck {}).filter (·.rank ≠ 1)
  let deck := others.take 7 ++ [red 1, ⟨2, 1⟩, ⟨3, 1⟩] ++ (others.drop 7).take 5 ++ green 1 :: others.drop 12
  deal {} [] [deck, deck]

def opens (i : Nat) (c : Card) : Play := ⟨i, c, none, none⟩

/-- Seat `i` plays `c` on seat `j`'s copy of the card below it. -/
def follows (i : Nat) (c : Card) (j : Nat) : Play := ⟨i, c, some ⟨⟨c.suit, c.rank - 1⟩, j⟩, none⟩

/-- Seat `i` plays a whole suit. -/
def suit (i : Nat) (s : Fin 4) : List Move :=
  .play (opens i ⟨s, 1⟩) :: (List.range' 2 9).map fun rank => .play (follows i ⟨s, rank⟩ i)

def afterAll (σ : Position) (ms : List Move) : Position := ms.foldl (after {}) σ

theorem defaults : BuiltIn {} := ⟨nofun, nofun, nofun, nofun, rfl, nofun⟩

theorem lawful : Lawful {} := builtInKindsAreLawful _ defaults

theorem sorted_is_dealt : Deal {} [] sorted := by decide +kernel

theorem reach {σ} (ms : List Move) (r : Reachable {} σ) (h : ∀ m ∈ ms, m.atTable σ) : Reachable {} (afterAll σ ms) := by
  induction ms generalizing σ with
  | nil => exact r
  | cons m ms ih =>
    have seated := h m (.head _)
    have table := (grows_judge lawful (reachableIsValid _ _ lawful r).1 seated).table
    exact ih (r.move m seated) fun n hn i hi => table ▸ h n (.tail _ hn) i hi

theorem aRoundNeedNotEnd : Statement.ARoundNeedNotEnd :=
  ⟨buried, some (unshuffled buried), .deal (S := []) (by decide +kernel), by decide +kernel⟩

/-- Both seats empty their stacks, and seat 1 also plays G1. Seat 0 calls, and loses by 10 to 11. -/
theorem theCallerNeedNotWin : Statement.TheCallerNeedNotWin :=
  ⟨_, reach (suit 0 0 ++ suit 1 0 ++ [.play (opens 1 (green 1)), .call 0]) (.deal sorted_is_dealt) (by decide +kernel),
    by decide +kernel⟩

theorem aMisplayNeedNotGrowTheStack : Statement.AMisplayNeedNotGrowTheStack :=
  ⟨sorted, opens 0 (green 5), .deal sorted_is_dealt, by decide +kernel⟩

theorem theDefaultRulesCanBePlayed : Statement.TheDefaultRulesCanBePlayed :=
  ⟨defaults, sorted, sorted_is_dealt, dealIsValid _ _ _ sorted_is_dealt,
    .now 0 (.play (opens 0 (red 1))) (by decide +kernel) rfl (by decide +kernel) trivial, by decide +kernel⟩

/-- The house rule that the discard is cut, and not turned over. -/
theorem aCustomKindCanBeLawful : Statement.ACustomKindCanBeLawful :=
  ⟨{ recycle := .custom false rotate },
    { misplay := fun _ _ _ v _ h shown => (keeps_iff v).1 (keeps_penalty (by simp) v h shown)
      stalemate := fun _ _ v _ _ _ shuffled => (keeps_iff v).1 (keeps_remedy (by simp) v shuffled)
      refill := fun _ _ v h => ((keeps_iff v).1 (keeps_setSeat v (keeps_fill (by simp) (v.built h)))).1
      recycle := fun _ _ _ _ _ _ => rotate_perm
      flip := fun _ _ p _ _ _ => turn_perm rfl _ p
      collision := fun ms _ => order_perm (by simp) ms },
    fun b => b.recycle _ _ rfl, sorted, by decide +kernel⟩

/-- The house rule that a misplayed card is thrown away. -/
theorem preservationNeedsTheLaws : Statement.PreservationNeedsTheLaws :=
  ⟨{ misplay := .custom (fun σ i c => σ.setSeat i ((σ.seat i).without c)) fun _ _ => true },
    sorted, .play (opens 0 (green 5)), by decide +kernel⟩

theorem differentPositionsShareAView : Statement.DifferentPositionsShareAView :=
  ⟨sorted, sorted.each fun _ p => { p with hand := p.hand.reverse }, by decide +kernel⟩

/-- Each seat has opened a green pile. -/
def twoGreens : Position := afterAll sorted [.play (opens 0 (green 1)), .play (opens 1 (green 1))]

theorem twoLegalPlaysCanBeIndependent : Statement.TwoLegalPlaysCanBeIndependent := by
  refine ⟨twoGreens, follows 0 (green 2) 0, follows 1 (green 2) 1, ?_, ?_, ?_, ?_, ?_, ?_,
    ⟨?_, ?_, fun _ _ _ => nofun, nofun⟩, ⟨?_, ?_, fun _ _ _ => nofun, nofun⟩⟩ <;> decide +kernel

theorem bothBackIsNoOrder : Statement.BothBackIsNoOrder :=
  ⟨twoGreens, follows 0 (green 2) 0, follows 1 (green 2) 0, by decide +kernel⟩

theorem theBoundsOfAScoreAreMet : Statement.TheBoundsOfAScoreAreMet := by
  let gaps : List Pile := .replicate 5 []
  let piles := (List.finRange 4).map fun s => (List.range' 1 10).reverse.map fun rank => (⟨⟨s, rank⟩, 1⟩ : Owned)
  refine ⟨?_, ?_, { players := [{ stack := Deck {}, row := gaps }, { row := gaps }], centre := piles }, ?_⟩ <;>
    decide +kernel +revert

end Ligretto.Witness
