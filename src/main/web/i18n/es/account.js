import { compileMessage } from "../format.js";

/** @type {typeof import("../en/account.js").accountMessages} */
export const accountMessages = {
  account: {
    title: "Cuenta",
    anonymous: "Sin nombre",
    selfDeclared: "Nombre declarado por el usuario",
    permissions: {
      read: "Puede consultar, pero no registrar válvulas ni importar.",
      operate: "Puede consultar y registrar incidentes y válvulas.",
      import: "Puede consultar, registrar incidentes y válvulas, e importar.",
    },
    name: "Su nombre",
    nameHint: "Se guarda con cada válvula que usted registre.",
    enterName: "Escribir su nombre",
    changeName: "Cambiar el nombre",
    saveName: "Guardar el nombre",
    skipName: "Omitir",
    password: "Contraseña",
    signIn: "Iniciar sesión",
    signOut: "Cerrar sesión",
    useIssuer: "Entrar con su cuenta de trabajo",
    otherLanguage: "English",
    signedOut: "Cerró su sesión.",
    wrongPassword: "La contraseña es incorrecta.",
    throttled: compileMessage(
      "Demasiadas contraseñas incorrectas. Vuelva a intentarlo en {0|# segundo|# segundos}.",
    ),
    disconnected: "Sin contacto con el servidor. Vuelva a intentarlo.",
    issuerFailed: "No se pudo entrar con su cuenta de trabajo. Vuelva a intentarlo.",
    issuerUnavailable: "El servicio de inicio de sesión no responde. Inténtelo más tarde.",
    denied: "Su cuenta no tiene acceso a WaterGraph. Pídaselo a su administrador.",
  },
};
