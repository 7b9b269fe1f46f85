import { compileMessage } from "../format.js";

export const accountMessages = {
  account: {
    title: "Account",
    anonymous: "No name given",
    selfDeclared: "Self-declared name",
    permissions: {
      read: "You may read, but not log valves or import.",
      operate: "You may read, and log incidents and valves.",
      import: "You may read, log incidents and valves, and import.",
    },
    name: "Your name",
    nameHint: "It is recorded with each valve that you log.",
    enterName: "Enter your name",
    changeName: "Change name",
    saveName: "Save name",
    skipName: "Not now",
    password: "Password",
    signIn: "Sign in",
    signOut: "Sign out",
    useIssuer: "Sign in with your work account",
    otherLanguage: "Español",
    signedOut: "You have signed out.",
    wrongPassword: "The password is wrong.",
    throttled: compileMessage("Too many wrong passwords. Try again in {0|# second|# seconds}."),
    disconnected: "No contact with the server. Try again.",
    issuerFailed: "Signing in with your work account failed. Try again.",
    issuerUnavailable: "The sign-in service cannot be reached. Try again later.",
    denied: "Your account has no access to WaterGraph. Ask your administrator for it.",
  },
};
