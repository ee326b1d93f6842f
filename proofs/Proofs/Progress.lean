import Proofs.Quiet

/-! Each way out can be taken by legal moves. So `stuck` equals its definition by search. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {p q : Player} {c : Card} {i k : Nat} {m : Move}

/-- What is fixed while seat `i` looks for a way out. -/
structure Seated (R : Rules) (σ : Position) (i : Nat) : Prop where
  builtIn : BuiltIn R
  count : 1 ≤ R.flip.count
  running : σ.over = false
  seat : i < σ.players.length

/-- With the cards `p` at seat `i`, the table can make progress. -/
def Escapes (R : Rules) (σ : Position) (i : Nat) (p : Player) : Prop :=
  valid R (σ.setSeat i p) → CanProgress R (σ.setSeat i p)

theorem accepted_of_no_objection (h : whyNot R σ m = none) : accepted R σ m := by
  cases m <;> simp [accepted, judge, judgePlay, h]

theorem places {p} (v : valid R (σ.setSeat i p)) (h : i < σ.players.length) :
    (c ∈ p.row.flatten → place p c = .row) ∧ (p.discard.head? = some c → place p c = .discard) := by
  have once := v.once (i := i) (by simpa) c
  have top {x : Pile} (h : x.head? = some c) := List.count_pos_iff.2 (List.mem_of_head? h)
  have := @List.count_pos_iff _ _ _ c p.row.flatten
  have := @top p.stack
  have := @top p.discard
  simp only [seat_setSeat_self h, Player.cards, List.count_append] at once
  unfold place
  generalize p.row.flatten = cards at *
  refine ⟨fun _ => ?_, fun _ => ?_⟩ <;> grind

namespace Seated
variable (s : Seated R σ i)
include s

theorem now (mine : m.isBy i) (ok : whyNot R (σ.setSeat i p) m = none) (progress : IsProgress R (σ.setSeat i p) m) :
    Escapes R σ i p := fun _ => .now i m (by simpa using s.seat) mine (accepted_of_no_objection ok) progress

theorem later (mine : m.isBy i) (ok : whyNot R (σ.setSeat i p) m = none)
    (leads : after R (σ.setSeat i p) m = σ.setSeat i q) (rest : Escapes R σ i q) : Escapes R σ i p := fun v =>
  have h : i < (σ.setSeat i p).players.length := by simpa using s.seat
  .later i m h mine (accepted_of_no_objection ok) (leads ▸ rest (leads ▸ v.step s.builtIn h mine))

theorem call (h : p.stack = []) : Escapes R σ i p :=
  s.now (m := .call i) rfl (by simp [whyNot, s.running, s.seat, h]) trivial

theorem gap (h : [] ∈ p.row) : Escapes R σ i p := by
  by_cases e : p.stack = []
  · exact s.call e
  obtain ⟨k, g⟩ := gap_iff.1 h
  exact s.now (m := .refill i k) rfl (by simp [whyNot, whyNotRefill, s.running, s.seat, g, e]) trivial

theorem play (shown : c ∈ inPlay p) (free : place p c = .stack → released R c) (w : wanted R σ c) : Escapes R σ i p := by
  intro v
  obtain ⟨x, hx, f⟩ := List.any_eq_true.1 w
  refine s.now (m := .play ⟨i, c, x.head?, none⟩) rfl ?_ trivial v
  have free : ¬(place p c = .stack ∧ ¬released R c) := fun h => h.2 (free h.1)
  simp only [whyNot, whyNotPlay, setSeat_over, s.running, seat_setSeat_self s.seat, if_neg free]
  cases x with
  | nil => simpa [shown] using of_decide_eq_true f
  | cons o x => simp [shown, v.pile_eq (x := o :: x) (by simpa using hx) (.head _), f]

/-- A player who is held back from flipping has a play. -/
theorem unless_held (rest : held R (σ.setSeat i p) i = false → Escapes R σ i p) : Escapes R σ i p := by
  cases h : held R (σ.setSeat i p) i
  · exact rest h
  simp only [held, Bool.and_eq_true, List.any_eq_true, decide_eq_true_eq] at h
  obtain ⟨_, m, listed, ok⟩ := h
  exact s.now (m := .play m) (by simp [Move.isBy, Move.seats, (mem_plays.1 listed).1])
    (by simpa [whyNot, s.running] using ok) trivial

theorem flip (h : p.hand ≠ []) (rest : Escapes R σ i (turn R σ.singles p)) : Escapes R σ i p :=
  s.unless_held fun free =>
    have ok : whyNot R (σ.setSeat i p) (.flip i) = none := by simp [whyNot, whyNotFlip, s.running, s.seat, h, free]
    s.later (m := .flip i) rfl ok (by simp [after, Rule.Flip ok, s.seat]) rest

theorem recycle {h : Pile} (empty : p.hand = []) (some_ : p.discard ≠ []) (perm : h.Perm p.discard)
    (rest : Escapes R σ i (turn R σ.singles (gather R p (some h)))) : Escapes R σ i p := by
  refine s.unless_held fun free => ?_
  have why : whyNotRecycle R (σ.setSeat i p) i (some h) = none := by
    simp [whyNotRecycle, s.seat, empty, some_, free, List.isPerm_iff.2 perm]
  have ok : whyNot R (σ.setSeat i p) (.recycle i (some h)) = none := by simp [whyNot, s.running, why]
  refine s.later (m := .recycle i (some h)) rfl ok (by simp [after, Rule.Recycle ok, s.seat]; rfl) ?_
  split
  · exact rest
  have same := (gather_perm (fun cards _ _ => newHand_perm s.builtIn.recycle cards) why).2
  rw [seat_setSeat_self s.seat] at same
  exact s.flip (fun e => some_ (by simpa [e] using same)) rest

theorem builds {row r} (leads : Leads (nextRows R) row r) (rest : Escapes R σ i { p with row := r }) :
    Escapes R σ i { p with row } := by
  induction leads with
  | here => exact rest
  | @step row r _ step _ ih =>
    intro v
    by_cases stack : p.stack = []
    · exact s.call (p := { p with row }) stack v
    obtain ⟨_, c, k, bare, rfl⟩ := mem_nextRows.1 step
    obtain ⟨_, _, mov, _⟩ := whyNotBuild_none.1 bare
    have inRow : c ∈ row.flatten := (atHand_of_movable mov).resolve_left nofun |>.resolve_left nofun
    obtain ⟨why, shifted⟩ := row_build (R := R) (k := k) ((places v s.seat).1 inRow)
    have ok : whyNot R (σ.setSeat i { p with row }) (.build i c k) = none := by
      simp [whyNot, s.running, s.seat, why, bare]
    have outcome := congrArg (·.position) (Rule.Build ok)
    simp only [seat_setSeat_self s.seat, setSeat_setSeat, shifted] at outcome
    rcases settle_quiet s.builtIn s.seat (p := { p with row := (shift { row } c k).row }) stack with same | ⟨_, less⟩
    · exact s.later (m := .build i c k) rfl ok (outcome.trans same) (ih rest) v
    · refine s.now (m := .build i c k) rfl ok (.inl fun e => ?_) v
      rw [after, outcome, seat_setSeat_self s.seat] at e
      rw [e] at less
      exact Nat.lt_irrefl _ less

theorem build_onto {b t} (hb : R.building = some b) (top : p.stack.head? = some c ∨ p.discard.head? = some c)
    (source : place p c ∈ b.sources) (ht : t ∈ tops p.row) (fits : liesOn R c t) : Escapes R σ i p := by
  intro v
  obtain ⟨x, hx⟩ := mem_tops.1 ht
  obtain ⟨k, lt, e⟩ := List.mem_iff_getElem.1 hx
  have slot : p.slot k = t :: x := by simp [Player.slot, lt, e]
  have off : place p c ≠ .row := by grind [place]
  have mov : c ∈ movable R p := by unfold movable; split <;> rcases top with h | h <;> simp [mem_inPlay, tops, h]
  have why : whyNotBuild R p c k = none := whyNotBuild_none.2 ⟨b, hb, mov, source, lt,
    fun h => off ((places v s.seat).1 (List.mem_flatten.2 ⟨_, slot_mem lt, h⟩)),
    .inr ⟨t, x, slot, by simpa [liesOn, hb] using fits⟩⟩
  have ok : whyNot R (σ.setSeat i p) (.build i c k) = none := by simp [whyNot, s.running, s.seat, why]
  refine s.now (m := .build i c k) rfl ok ?_ v
  simp only [IsProgress, after, Rule.Build ok, seat_setSeat_self s.seat, setSeat_setSeat,
    settle_eq_put (r := none) s.running s.seat, seat_put_self s.seat, settled]
  have stack : (fill R (shift p c k)).stack.length ≤ (p.without c).stack.length := fill_stack s.builtIn _
  have discard : (fill R (shift p c k)).discard = (p.without c).discard :=
    fill_induction (·.discard = (p.without c).discard) s.builtIn.refill rfl fun _ _ h _ => h
  rcases (atHand_of_movable mov).leaves with ⟨x, _, e, w, _⟩ | ⟨x, _, e, w, _⟩ | ⟨_, _, _, pl, _⟩
  · exact .inl fun same => by rw [same, w, e] at stack; simp at stack; omega
  · exact .inr (by simp [discard, w, e])
  · exact absurd pl off

theorem use (top : p.stack.head? = some c ∨ p.discard.head? = some c) (h : Useful R σ p.row c (place p c)) :
    Escapes R σ i p := by
  rcases h with ⟨w, free⟩ | ⟨⟨b, hb, source⟩, r, leads, t, ht, fits⟩
  · exact s.play (mem_inPlay.2 (top.imp id .inl)) free w
  · exact s.builds (p := p) leads (s.build_onto (p := { p with row := r }) hb top source ht fits)

end Seated

/-- Some cut of the hand `c :: d` puts `c` where the first flip shows it. -/
theorem some_cut_shows (b : R.flip.custom = none) (count : 1 ≤ R.flip.count) (c : Card) (d : Pile) (singles : Bool) :
    ∃ below above, d = below ++ above ∧
      ∀ p : Player, (turn R singles { p with hand := above ++ c :: below, discard := [] }).discard.head? = some c := by
  obtain ⟨k, hk⟩ : ∃ k, (if singles then 1 else R.flip.count) = k + 1 := Nat.exists_eq_add_one.2 (by split <;> omega)
  by_cases third : R.flip.shows = .third
  · refine ⟨d.take (d.length - k), d.drop (d.length - k), by simp, fun p => ?_⟩
    have : (d.drop (d.length - k) ++ c :: d.take (d.length - k)).take (k + 1) = d.drop (d.length - k) ++ [c] := by
      by_cases short : d.length ≤ k
      · simp [Nat.sub_eq_zero_of_le short, List.take_of_length_le, short]
      · rw [List.append_cons, List.take_left' (by simp; omega)]
    simp [turn, b, Flipping.turn, hk, third, this]
  · exact ⟨d, [], by simp, fun p => by simp [turn, b, Flipping.turn, hk, third]⟩

theorem some_shuffle_shows {x : Pile} (b : R.flip.custom = none) (count : 1 ≤ R.flip.count) (mem : c ∈ x) (s : Bool) :
    ∃ h : Pile, h.Perm x ∧ ∀ p : Player, (turn R s { p with hand := h, discard := [] }).discard.head? = some c := by
  obtain ⟨below, above, e, top⟩ := some_cut_shows b count c (x.erase c) s
  exact ⟨_, List.perm_append_comm.trans (by simpa [e] using (List.perm_cons_erase mem).symm), top⟩

theorem Seated.use_discard (s : Seated R σ i) (shown : CanShow R σ.singles p c) (h : Useful R σ p.row c .discard) :
    Escapes R σ i p := by
  have onTop {q : Player} (top : q.discard.head? = some c) (h : Useful R σ q.row c .discard) : Escapes R σ i q :=
    fun v => s.use (.inr top) ((places v s.seat).2 top ▸ h) v
  obtain ⟨q, leads, face⟩ := shown
  induction leads with
  | here p =>
    unfold faces at face
    split at face
    next shuffle =>
      obtain ⟨hand, perm, top⟩ := some_shuffle_shows s.builtIn.flip s.count face σ.singles
      have : gather R p (some hand) = { p with hand, discard := [] } := by
        have := s.builtIn.recycle
        cases kind : R.recycle <;> simp_all [gather, newHand, Recycling.shuffles]
      exact s.recycle shuffle.1 (List.ne_nil_of_mem face) perm (this ▸ onTop (top p) h)
    · exact onTop (by cases e : p.discard <;> simp_all) h
  | @step p _ _ step _ ih =>
    unfold nextFlip at step
    repeat' split at step
    all_goals simp only [List.mem_singleton, List.not_mem_nil] at step
    all_goals subst step
    · exact s.flip ‹_› (ih h face)
    next empty plain _ =>
      simp only [not_or, Decidable.not_not] at empty plain
      have : gather R p none = gather R p (some p.discard) := by simp [gather, plain.2]
      exact s.recycle empty plain.1 (.refl _) (this ▸ ih h face)

theorem Seated.escapes (s : Seated R σ i) (w : WayOut R σ p) : Escapes R σ i p := by
  cases w with
  | call h => exact s.call h
  | gap r leads g => exact s.builds (p := p) leads (s.gap g)
  | row r c leads top w =>
    refine s.builds (p := p) leads fun v => s.play (mem_inPlay.2 (.inr (.inr top))) (fun h => ?_) w v
    cases h.symm.trans ((places v s.seat).1 (mem_of_mem_tops top))
  | stack c top h => exact s.use (.inl top) (by simpa [place, top] using h)
  | discard c shown h => exact s.use_discard shown h

theorem stuckBySearch : Statement.StuckBySearch := by
  intro R σ b count v
  rw [stuck_iff b v, Bool.not_eq_true]
  refine and_congr_right fun running => ⟨fun quiet can => no_progress b can quiet, fun cannot i h w => cannot ?_⟩
  simpa using Seated.escapes ⟨b, count, running, h⟩ w (by simpa)

def unshuffled (σ : Position) : List Pile := σ.players.map fun p => p.hand ++ p.discard

theorem isReshuffle_unshuffled : isReshuffle σ (unshuffled σ) := by
  simp +contextual [isReshuffle, unshuffled, Position.seat]

theorem progress : Statement.Progress := by
  intro R σ b count v running
  have search := stuckBySearch R σ b count v
  have remedy : (∃ H, accepted R σ (.stalemate H)) ↔ mayRemedy R σ := by
    simp only [accepted, refusal_eq (m := .stalemate _) (by simp), whyNot, if_neg running, whyNotStalemate]
    exact ⟨fun ⟨H, h⟩ => by grind, fun h => ⟨some (unshuffled σ), by simp [h, isReshuffle_unshuffled]⟩⟩
  simp only [remedy, mayRemedy]
  grind

end Ligretto
