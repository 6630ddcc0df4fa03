// A tab of Safari, or of any browser on an iPhone, keeps less than the same app on the home screen, and shares nothing with it.

/** Only Apple's browsers have `standalone`, which is true on the home screen. */
export const isSafariTab = () => Reflect.get(navigator, "standalone") === false;
