import Proofs.WayOut

/-! With no way out, no legal move is progress, and none opens a way out. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {p q : Player} {c : Card} {i k : Nat}

theorem WayOut.before_flip (h : WayOut R σ q) (stack : q.stack = p.stack) (row : q.row = p.row)
    (shows : ∀ c, CanShow R σ.singles q c → CanShow R σ.singles p c) : WayOut R σ p := by
  cases h with
  | call h => exact .call (stack ▸ h)
  | gap r a b => exact .gap r (row ▸ a) b
  | row r c a b w => exact .row r c (row ▸ a) b w
  | stack c a b => exact .stack c (stack ▸ a) (row ▸ b)
  | discard c a b => exact .discard c (shows c a) (row ▸ b)

theorem WayOut.before_build {r} (h : WayOut R σ { p with row := r }) (step : r ∈ nextRows R p.row) : WayOut R σ p := by
  have useful {c place} (h : Useful R σ r c place) : Useful R σ p.row c place :=
    h.imp id (.imp id fun ⟨r, a, b⟩ => ⟨r, .step step a, b⟩)
  cases h with
  | call h => exact .call h
  | gap r a b => exact .gap r (.step step a) b
  | row r c a b w => exact .row r c (.step step a) b w
  | stack c a b => exact .stack c a (useful b)
  | discard c a b => exact .discard c (a.elsewhere p.stack p.row) (useful b)

theorem wayOut_of_useful (off : place p c ≠ .row) (h : Useful R σ p.row c (place p c)) : WayOut R σ p := by
  unfold place at off h
  split at h
  · exact .stack c ‹_› h
  split at h
  · exact .discard c (canShow_top ‹_›) h
  · simp [*] at off

theorem wayOut_of_play {m : Play} (ok : (judgePlay R σ m).refusal = none) : WayOut R σ (σ.seat m.seat) := by
  have outcome := playOutcome R σ m
  generalize judgePlay R σ m = r at outcome ok
  cases outcome with
  | lands x _ shown hx f free =>
    have w : wanted R σ m.card := List.any_eq_true.2 ⟨x, hx, f⟩
    by_cases off : place (σ.seat m.seat) m.card = .row
    · exact .row _ _ (.here _) (by have := mem_inPlay.1 shown; grind [place]) w
    · exact wayOut_of_useful off (.inl ⟨w, free⟩)
  | _ => cases ok

theorem shows_after_recycle {h} (l : BuiltIn R) (ok : whyNotRecycle R σ i h = none)
    (shown : CanShow R σ.singles
      (if R.andFlip then turn R σ.singles (gather R (σ.seat i) h) else gather R (σ.seat i) h) c) :
    CanShow R σ.singles (σ.seat i) c := by
  obtain ⟨empty, same⟩ := gather_perm (fun cards _ _ => newHand_perm l.recycle cards) ok
  have some : (σ.seat i).discard ≠ [] := by simp only [whyNotRecycle] at ok; grind
  have full : (gather R (σ.seat i) h).hand ≠ [] := fun e => some (by simpa [e] using same)
  have shown : CanShow R σ.singles (turn R σ.singles (gather R (σ.seat i) h)) c := by
    split at shown
    · exact shown
    obtain ⟨q, leads, face⟩ := shown
    cases leads with
    | here => simp [faces, gather] at face
    | step step leads => exact ⟨q, by simp only [nextFlip, if_pos full, List.mem_singleton] at step; rwa [← step], face⟩
  by_cases shuffles : R.recycle.shuffles
  · have := (turn_perm l.flip _ _).mem_iff.1 (shown.mem l)
    exact ⟨_, .here _, by simpa [faces, empty, shuffles] using same.mem_iff.1 (by simpa [gather] using this)⟩
  · exact shown.step (by simp [nextFlip, empty, some, shuffles, gather])

theorem quiet_build (b : BuiltIn R) (h : i < σ.players.length) (quiet : ¬WayOut R σ (σ.seat i))
    (ok : whyNotBuild R (σ.seat i) c k = none) :
    ∃ r ∈ nextRows R (σ.seat i).row,
      settle R (σ.setSeat i (shift (σ.seat i) c k)) i = σ.setSeat i { σ.seat i with row := r } := by
  have noGap : [] ∉ (σ.seat i).row := fun g => quiet (.gap _ (.here _) g)
  by_cases off : place (σ.seat i) c = .row
  · obtain ⟨why, shifted⟩ := row_build (R := R) (k := k) off
    have step := mem_nextRows.2 ⟨noGap, c, k, why ▸ ok, rfl⟩
    refine ⟨_, step, ?_⟩
    rw [shifted]
    exact (settle_quiet b h (p := { σ.seat i with row := (shift { row := (σ.seat i).row } c k).row })
      fun e => quiet (.call e)).resolve_right fun g => quiet (.gap _ (.step step (.here _)) g.1)
  · obtain ⟨d, hd, _, source, lt, _, onto⟩ := whyNotBuild_none.1 ok
    have mem := slot_mem lt
    rcases onto with ⟨e, _⟩ | ⟨t, x, e, fits⟩ <;> rw [e] at mem
    · exact absurd mem noGap
    · exact absurd (wayOut_of_useful off
        (.inr ⟨⟨d, hd, source⟩, _, .here _, t, mem_tops.2 ⟨x, mem⟩, by simp [liesOn, hd, fits]⟩)) quiet

theorem quiet_move {m : Move} (b : BuiltIn R) (h : i < σ.players.length) (quiet : ¬WayOut R σ (σ.seat i))
    (mine : m.isBy i) (ok : accepted R σ m) :
    ¬IsProgress R σ m ∧ ∃ q, after R σ m = σ.setSeat i q ∧ ¬WayOut R σ q := by
  cases m <;> simp only [Move.isBy, Move.seats, List.cons.injEq, and_true] at mine <;> subst mine
  case play => exact absurd (wayOut_of_play (by simpa [accepted] using ok)) quiet
  all_goals
    rw [accepted, refusal_eq (by simp)] at ok
    have why := ok
    simp only [whyNot, running_of_no_objection ok, Bool.false_eq_true, if_false] at why
  case call => exact absurd (.call (by simpa using why)) quiet
  case refill i k => exact absurd (.gap _ (.here _) (gap_iff.2 ⟨k, by grind [whyNotRefill]⟩)) quiet
  case flip i =>
    have : (σ.seat i).hand ≠ [] := by grind [whyNotFlip]
    exact ⟨id, turn R σ.singles (σ.seat i), by rw [after, Rule.Flip ok], fun w => quiet <|
      WayOut.before_flip w rfl rfl fun c shown => shown.step (by simp [nextFlip, this])⟩
  case recycle =>
    exact ⟨id, _, by rw [after, Rule.Recycle ok], fun w => quiet <| WayOut.before_flip w (by split <;> rfl)
      (by split <;> rfl) fun c => shows_after_recycle b why⟩
  case build =>
    obtain ⟨r, step, same⟩ := quiet_build b h quiet why
    simp only [IsProgress, after, Rule.Build ok, same]
    exact ⟨by simp [h], _, rfl, fun w => quiet (w.before_build step)⟩

theorem no_progress (b : BuiltIn R) (can : CanProgress R σ) (quiet : ∀ i < σ.players.length, ¬WayOut R σ (σ.seat i)) :
    False := by
  induction can with
  | now i m h mine ok progress => exact (quiet_move b h (quiet i h) mine ok).1 progress
  | later i m h mine ok _ ih =>
    obtain ⟨q, same, still⟩ := (quiet_move b h (quiet i h) mine ok).2
    rw [same] at ih
    refine ih fun j hj w => ?_
    by_cases e : j = i
    · rw [e, seat_setSeat_self h] at w; exact still (w.congr rfl rfl)
    · rw [seat_setSeat_ne e] at w; exact quiet j (by simpa using hj) (w.congr rfl rfl)

end Ligretto
