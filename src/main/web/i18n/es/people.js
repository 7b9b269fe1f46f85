import { compileMessage } from "../format.js";

/** @type {typeof import("../en/people.js").peopleMessages} */
export const peopleMessages = {
  people: {
    title: "Clientes por avisar",
    others: "Otros clientes",
    download: "Descargar lista",
    unavailable: "No se pudo cargar la lista de clientes por avisar.",
    critical: "Crítico",
    address: "Dirección",
    account: "Cuenta",
    phone: "Teléfono",
    propertyCount: "Propiedades",
    properties: compileMessage("{0|# propiedad|# propiedades}"),
    propertiesInAll: compileMessage("{0|# propiedad|# propiedades} en total"),
    reasons: {
      failed: "Sin agua: averiado",
      segment: "Sin agua: en la zona de trabajo",
      dry: "Sin agua",
      already_dry: "Ya estaba sin agua",
      on_storage: "Con reserva de tanque",
      already_on_storage: "Ya estaba con reserva de tanque",
      low_pressure: "Baja presión",
      downstream: "Aguas abajo",
      contamination: "Posible contaminación",
    },
    breakHere: "Marcar rotura aquí",
    breakOnNearest: "Marcar rotura en la tubería más cercana",
    nearestMain: compileMessage("Tubería más cercana, a {0} de {1}"),
    manyResults: compileMessage("Al menos {0} coincidencias. Escriba más para acotar."),
    notice: {
      open: "Imprimir aviso",
      title: "Aviso a los clientes",
      print: "Imprimir",
      endBeforeStart: "El fin debe ser posterior al inicio.",
      kinds: { break: "Rotura", planned: "Interrupción programada", outage: "Otra interrupción" },
      fields: {
        kind: "Motivo",
        language: "Idioma",
        start: "Inicio",
        end: "Fin previsto",
        streets: "Calles",
        contact: "Empresa y teléfono para consultas",
      },
    },
    noticeText: {
      break: {
        title: "Corte de agua por emergencia",
        summary:
          "Estamos reparando una tubería rota. Es posible que no tenga agua, o que tenga baja presión, hasta que termine la reparación.",
      },
      planned: {
        title: "Corte de agua programado",
        summary:
          "Haremos trabajos en las tuberías. Es posible que no tenga agua, o que tenga baja presión, en este horario.",
      },
      outage: {
        title: "Interrupción del servicio de agua",
        summary:
          "Parte del sistema de agua está fuera de servicio. Es posible que no tenga agua, o que tenga baja presión, hasta que se restablezca.",
      },
      start: "Desde",
      end: "Previsto hasta",
      unknownEnd: "Aún no se sabe",
      streets: "Incluye las calles",
      contact: "Consultas",
      storeWater: "Guarde antes agua suficiente para beber, cocinar y usar el inodoro.",
      advice: [
        "Mantenga los grifos cerrados y no use lavadoras ni lavaplatos. El agua puede volver sin aviso.",
        "Cuando vuelva, deje correr el agua fría hasta que salga clara.",
        "Si necesita agua por razones médicas, avísenos de inmediato.",
      ],
      issued: compileMessage("Emitido el {0}"),
    },
  },
};
