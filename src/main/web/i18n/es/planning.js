import { compileMessage } from "../format.js";

export const planningMessages = {
  rankingNotices: {
    no_valves:
      "Esta red no tiene válvulas, así que no se puede aislar ninguna reparación. Si faltan, impórtelas con la red.",
    no_customers:
      "Esta red no tiene clientes, así que todos los totales son cero y el orden no indica nada.",
    no_breaks: "No hay roturas registradas, así que el orden es por clientes.",
    history_unavailable:
      "Una base de datos no está disponible, así que se omiten riesgos y fechas.",
    no_more_sites: "Ninguna otra válvula bajaría por sí sola el promedio.",
    search_limited:
      "La búsqueda llegó a su límite. Cada promedio es exacto, pero puede haber un sitio mejor.",
  },
  segments: {
    headlines: {
      customers: compileMessage(
        "{0|Ningún segmento|# segmento|# segmentos, por clientes sin agua al reparar}",
      ),
      risk: compileMessage("{0|Ningún segmento|# segmento|# segmentos, por riesgo}"),
    },
    orders: { customers: "Por clientes", risk: "Por riesgo" },
    columns: ["Segmento con la tubería", "Sin agua", "Con tanque", "Válvulas"],
    risk: "Riesgo",
    critical: compileMessage("{0|# crítico|# críticos}"),
    hint: "Una reparación cierra todo un segmento. Toque una fila para ver su aislamiento.",
    riskNote: "El riesgo es el producto de las roturas al año y las propiedades sin agua.",
    classes: {
      customers: {
        atLeast: compileMessage("Clientes sin agua: {0} o más"),
        below: compileMessage("Clientes sin agua: menos de {0}"),
        none: "Ningún cliente sin agua",
      },
      risk: {
        atLeast: compileMessage("Riesgo: {0} o más"),
        below: compileMessage("Riesgo: menos de {0}"),
        none: "Sin riesgo registrado",
      },
    },
  },
  pressureSweep: {
    states: {
      none: compileMessage("¿Qué reparaciones dejan clientes con presión baja?"),
      running: compileMessage("Segmentos simulados: {1} de {0}"),
      completed: compileMessage(
        "{0|Ningún segmento|# segmento|# segmentos}, por clientes sin agua o con presión baja",
      ),
      cancelled: compileMessage("Se cancelaron las simulaciones."),
      failed: compileMessage(
        "Las simulaciones fallaron. El registro del servidor indica la causa.",
      ),
      stale: compileMessage("La red ha cambiado desde las últimas simulaciones."),
    },
    hint: "Cada segmento se cierra durante un día en el modelo hidráulico. El cálculo continúa si sale de la página.",
    start: "Simular todos los segmentos",
    cancel: "Cancelar",
    interval: compileMessage("Cada uno se cierra durante {0} h, desde la hora {1} del modelo."),
    columns: ["Segmento con la tubería", "Sin agua", "Presión baja"],
    unknown: "Sin resolver",
  },
  valves: {
    headline: compileMessage(
      "{0|Ninguna válvula que ordenar|# válvula|# válvulas, por el daño si se atascan}",
    ),
    columns: ["Válvula", "Clientes adicionales", "Última maniobra"],
    noRecord: "Sin registro",
    hint: "Toque una fila para ver su peor aislamiento, con esa válvula atascada.",
    download: "Programa de maniobras",
  },
  valveSites: {
    headline: compileMessage(
      "{0|# válvula nueva reduce|# válvulas nuevas reducen} la reparación promedio de {1} clientes sin agua a {2}",
    ),
    noSites: "Ninguna válvula nueva que proponer",
    counts: { 10: "Hasta 10", 25: "Hasta 25", 50: "Hasta 50" },
    columns: ["En la tubería", "Promedio sin agua", "Reducción total"],
    beside: compileMessage("junto a {0}"),
    marker: "Válvula propuesta",
    chartCaption: "Promedio de clientes sin agua, por número de válvulas nuevas",
    hint: "Toque una fila para probar un aislamiento con esa válvula y las anteriores.",
    note: "El promedio abarca todas las tuberías abiertas, ponderadas por longitud.",
    tryValve: "Probar esta válvula",
    back: "Todas las válvulas propuestas",
    breakHere: "Probar una rotura aquí",
    trialHeadline: compileMessage(
      "Una rotura en {0}: {1|ningún cliente|# cliente|# clientes} sin agua, frente a {2} hoy",
    ),
    trialNote: compileMessage(
      "Es una prueba con {0|# válvula que no existe|# válvulas que no existen}. No se guarda nada.",
    ),
    trialHint: "Toque otra tubería para mover la rotura.",
    before: "Sin agua hoy",
    after: compileMessage("Con {0|# válvula nueva|# válvulas nuevas}"),
    newValve: compileMessage("Válvula nueva en {0}, junto a {1}"),
  },
  contamination: {
    open: "¿Quién podría recibir esta agua?",
    estimatedBlastRadius:
      "Aquí el sentido del flujo es estimado, así que esta agua puede llegar a más clientes de los que se ven aguas abajo.",
    selectStart: "Toque o busque el activo o la tubería donde el agua está contaminada.",
    start: "Contaminado",
    addStart: "Contaminado aquí",
    removeStart: "No está contaminado",
    addHint: "Para añadir otro activo o tubería contaminados, tóquelo en el mapa.",
    headline: compileMessage(
      "{0|Ningún cliente podría|# cliente podría|# clientes podrían} recibir esta agua",
    ),
    tiles: { possible: "Podrían recibirla", normal: "Suelen recibirla" },
    note: "Avise a todos los que podrían recibirla: el flujo puede invertirse.",
    downloadList: "Clientes por avisar",
    downloadPolygon: "Área del aviso",
    valves: "Válvulas para contenerla",
    valvesNote: "Cerrarlas evita que se extienda más. No acorta la lista de avisos.",
    noValves: "No hay ninguna válvula que cerrar a su alrededor.",
    sourcesInside: compileMessage(
      "Ninguna válvula la separa de {0|# fuente o tanque|# fuentes o tanques}.",
    ),
    sourcesInsideTitle: "Fuentes y tanques entre las válvulas",
    critical: "Sitios críticos que podrían recibirla",
    possibleAssets: "Activos que podrían recibirla",
    normalAssets: "Activos que suelen recibirla",
  },
};
