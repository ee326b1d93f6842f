import Proofs.Players

/-! The built-in kinds keep the laws. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {i : Nat} {c : Card}

theorem keeps_penalty (b : ∀ f g, R.misplay ≠ .custom f g) (v : valid R σ) (h : i < σ.players.length)
    (shown : c ∈ inPlay (σ.seat i)) : Keeps R σ (penalty R σ i c) := by
  unfold penalty
  split
  · have at_hand := atHand_of_inPlay shown
    refine keeps_setSeat v ⟨List.perm_iff_count.2 fun d => ?_, without_slots, (built_without at_hand (v.built h)).1⟩
    have := count_without at_hand d
    simp only [run_of_inPlay shown (v.row_nodup h), Player.cards, List.count_append] at this ⊢
    omega
  · exact .refl v
  · exact keeps_setSeat v ⟨.refl _, rfl, v.built h⟩
  · exact absurd ‹_› (b _ _)

theorem keeps_remedy {H} (b : ∀ f g h, R.stalemate ≠ .custom f g h) (v : valid R σ)
    (shuffled : R.stalemate.shuffles → isReshuffle σ H) : Keeps R σ (remedy R σ H) := by
  unfold remedy
  split
  next e =>
    simp only [e, Stalemate.shuffles, isReshuffle, decide_eq_true_eq, forall_const] at shuffled
    exact keeps_each v fun i h => keeps_hand (v.built h) (by simpa using shuffled.2 i h)
  · exact keeps_end v
  · refine keeps_each v fun i h => keeps_hand (v.built h) ?_
    rw [List.append_nil]
    exact rotate_perm.trans (List.perm_append_comm.trans ((List.reverse_perm _).append_left _))
  · exact keeps_each v fun i h => ⟨((rotate_perm.append_right _).append_right _).append_right _, rfl, v.built h⟩
  · exact ⟨rfl, (Keeps.refl v).players, rfl, v.caller⟩
  · exact absurd ‹_› (b _ _ _)

theorem keeps_fill {p} (b : ∀ f, R.refill ≠ .custom f) (h : ∀ x ∈ p.row, built R x) : KeepsPlayer R p (fill R p) :=
  fill_induction (KeepsPlayer R p) b (.refl h) fun _ _ k g => k.trans (keeps_draw k.row g)

theorem turn_perm (b : R.flip.custom = none) (s) (p : Player) :
    ((turn R s p).hand ++ (turn R s p).discard).Perm (p.hand ++ p.discard) := by
  refine List.perm_iff_count.2 fun c => ?_
  simp only [turn, b, Option.getD_none, Flipping.turn]
  generalize (if s = true then 1 else R.flip.count) = k
  have := count_split k p.hand c
  have := count_split k (p.hand ++ p.discard.reverse) c
  split <;> split <;> simp only [List.count_append, List.count_reverse, List.count_nil] at * <;> omega

theorem order_perm (b : ∀ f g, R.collision ≠ .custom f g) (ms) : (order R ms).Perm ms := by
  unfold order
  repeat' split
  all_goals first | exact .refl _ | exact List.mergeSort_perm .. | exact absurd ‹_› (b _ _)

theorem newHand_perm (b : ∀ f g, R.recycle ≠ .custom f g) (cards) : (newHand R cards).Perm cards := by
  unfold newHand
  split
  · exact List.reverse_perm _
  · exact .refl _
  · exact absurd ‹_› (b _ _)

theorem builtInKindsAreLawful : Statement.BuiltInKindsAreLawful := fun _ b => {
  misplay := fun _ _ _ v _ h shown => (keeps_iff v).1 (keeps_penalty b.misplay v h shown)
  stalemate := fun _ _ v _ _ _ shuffled => (keeps_iff v).1 (keeps_remedy b.stalemate v shuffled)
  refill := fun _ _ v h => ((keeps_iff v).1 (keeps_setSeat v (keeps_fill b.refill (v.built h)))).1
  recycle := fun _ _ cards _ _ _ => newHand_perm b.recycle cards
  flip := fun _ _ p _ _ _ => turn_perm b.flip _ p
  collision := fun ms _ => order_perm b.collision ms }

end Ligretto
