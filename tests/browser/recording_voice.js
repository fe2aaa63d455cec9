// Stands in for the Web Speech API, and records what a page asks of it. Like Safari 15's, it has no events of its own.
({ voices, needsTap, isSlow }) => {
  const speech = (window.speech = { voices, isSlow, said: [], cut: [], used: [], early: [], queued: 0, now: null });
  let isAllowed = !needsTap;
  speech.end = () => {
    const utterance = speech.now;
    speech.now = null;
    utterance?.onend?.({});
  };
  const synthesis = {
    getVoices: () => speech.voices,
    speak(utterance) {
      isAllowed ||= Boolean(window.event?.isTrusted) && ["touchend", "click", "keydown"].includes(window.event.type);
      if (!isAllowed || !utterance.text) return;
      if (speech.now) speech.queued++;
      speech.now = utterance;
      speech.said.push(utterance.text);
      speech.used.push(utterance.voice?.name);
      const isRolling = document.getElementById("tray").getAnimations({ subtree: true }).some((each) => !(each instanceof CSSAnimation));
      if (isRolling) speech.early.push(utterance.text);
      setTimeout(() => {
        utterance.onstart?.({});
        if (!speech.isSlow && speech.now === utterance) speech.end();
      });
    },
    cancel() {
      const utterance = speech.now;
      speech.now = null;
      if (!utterance) return;
      speech.cut.push(utterance.text);
      setTimeout(() => utterance.onerror?.({ error: "interrupted" }));
    },
  };
  Object.defineProperty(window, "speechSynthesis", { value: synthesis });
  window.SpeechSynthesisUtterance = function (text) {
    this.text = text;
  };
}
