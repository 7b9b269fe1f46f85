import { compileMessage } from "../format.js";

/**
 * Spanish messages of the import tool.
 * @type {typeof import("../en/import.js").importMessages}
 */
export const importMessages = {
  import: {
    title: "Importar una red",
    hint: "Suelte archivos en el mapa. Primero verá un informe, y nada cambia hasta que confirme.",
    formats:
      "INP de EPANET, CSV, GeoJSON, Shapefile (.shp, .dbf y .prj juntos), GeoPackage o un zip con ellos.",
    disabled: "La importación está desactivada porque este registro pertenece a otro sistema.",
    chooseFiles: "Elegir archivos",
    uploading: compileMessage("Enviando {0|# archivo|# archivos}…"),
    checking: "Comprobando…",
    loading: "Importando…",
    ready: "Lista para importar",
    notReady: "Aún no se puede importar",
    assets: "Activos",
    pipes: "Tuberías",
    unfed: compileMessage("{0|Todos con fuente|# sin fuente|# sin fuente}"),
    componentCount: compileMessage("{0|# parte|# partes}"),
    issueCounts: compileMessage(
      "{0|Ningún error|# error|# errores} y {1|ningún aviso|# aviso|# avisos}.",
    ),
    mergeChanges: compileMessage(
      "Registros nuevos: {0|ninguno|#|#}. Actualizados: {1|ninguno|#|#}.",
    ),
    mergeOtherChanges: compileMessage(
      "Tramos y nudos obsoletos eliminados: {0|ninguno|#|#}. Entradas nuevas del historial: {1|ninguna|#|#}.",
    ),
    severities: { error: "Error", warning: "Aviso" },
    kinds: {
      unreadable_row: "Filas ilegibles",
      duplicate_id: "Ids duplicados",
      missing_asset: "Activos que faltan",
      missing_pipe: "Tuberías que faltan",
      arrows: "Sentido de las tuberías",
      no_source: "Sin fuente",
      not_connected: "Bombas, tanques y fuentes sin tubería",
      no_customers: "Sin clientes",
      snap: "Distancia de ajuste sugerida",
      attached: "Conectados a una tubería cercana",
      coordinates: "Coordenadas",
      hydraulics: "Hidráulica",
      valve_type: "Tipos de válvula",
      piece: "Partes separadas",
      unfed: "Activos sin fuente",
      field_state: "Válvulas con estado de campo",
      near_miss: "Casi conectados",
      far_apart: "Muy separados",
      left_out: "Omitidos",
      reading: "Cómo se leyó",
    },
    line: compileMessage("línea {0}"),
    extent: "Red nueva",
    zoom: "Ver",
    typesTitle: "Tipos",
    schematic:
      "Los archivos no indican sistema de coordenadas, así que será un esquema. Indique uno en Opciones para situarla en el mapa.",
    fixErrorsHint:
      "Nada ha cambiado. Corrija los archivos o compruebe de nuevo con otras opciones.",
    uncheckedOptions:
      "Las opciones cambiaron después de este informe. Pulse antes «Comprobar de nuevo».",
    replaceWarning: compileMessage(
      "Esto reemplaza {0|# activo|# activos} y {1|# tubería|# tuberías} del registro. Antes se guarda una copia de seguridad.",
    ),
    replaceChanges: {
      removedAssets: compileMessage("Elimina {0|# activo|# activos}: {1}"),
      removedPipes: compileMessage("Elimina {0|# tubería|# tuberías}: {1}"),
      overwritten: compileMessage(
        "Sobrescribe valores de {0|# activo|# activos} y {1|# tubería|# tuberías}",
      ),
      openedAssets: compileMessage("Abre {0|# activo cerrado|# activos cerrados}: {1}"),
      openedPipes: compileMessage("Abre {0|# tubería cerrada|# tuberías cerradas}: {1}"),
      closedAssets: compileMessage("Cierra {0|# activo abierto|# activos abiertos}: {1}"),
      closedPipes: compileMessage("Cierra {0|# tubería abierta|# tuberías abiertas}: {1}"),
      model: "Descarta el modelo hidráulico",
      history: compileMessage("Descarta {0|# evento|# eventos} del historial y conserva {1}"),
    },
    refreshChanges: {
      totals: compileMessage(
        "Registros nuevos: {0|ninguno|#|#}. Actualizados: {1|ninguno|#|#}. Eliminados: {2|ninguno|#|#}.",
      ),
      supplyLost: compileMessage("Corta el suministro a {0|# cliente|# clientes}: {1}"),
      supplyGained: compileMessage("Restablece el suministro a {0|# cliente|# clientes}: {1}"),
      other: compileMessage(
        "Entradas nuevas del historial: {0|ninguna|#|#}. Entradas hidráulicas modificadas: {1|ninguna|#|#}.",
      ),
    },
    targetRegistry: compileMessage("Registro: {0}"),
    backupWritten: compileMessage(
      "Los datos anteriores están en {0}. El comando restore los recupera.",
    ),
    staleReport: "No se importó nada: el registro cambió después de este informe.",
    reportChanged:
      "No se importó nada: los archivos se comprobaron de nuevo en otra ventana. Este es el nuevo informe.",
    refreshReport: "Actualizar el informe",
    openReport: "Abrir el informe del último envío",
    refresh: "Actualizar la red",
    replace: "Reemplazar la red",
    merge: "Combinar con la red",
    discard: "Descartar",
    skipped: compileMessage("{0|Se omite # fila|Se omiten # filas}."),
    downloadSkipped: "Descargarlas",
    completed: compileMessage("Red importada: {0|# activo|# activos} y {1|# tubería|# tuberías}."),
    explore: "Explorarla",
    importMore: "Importar más",
    options: {
      title: "Opciones",
      automatic: "Automático",
      checkAgain: "Comprobar de nuevo",
      modeTitle: "Modo de importación",
      modes: { refresh: "Actualizar", merge: "Combinar", replace: "Reemplazar" },
      modeHints: {
        refresh:
          "Los archivos son toda la red: lo que no contienen se elimina, tras una copia de seguridad. Se conservan el historial y las columnas ausentes.",
        merge: "Los archivos añaden o corrigen algunos registros, y el resto se conserva.",
        replace: "Los archivos sustituyen todos los registros y valores guardados.",
      },
      labels: {
        crs: "Sistema de coordenadas",
        snap: "Unir a menos de, metros",
        sources: "Fuentes",
        columns: "Columnas",
        types: "Tipos",
        units: "Unidades",
        pipes: "Tuberías",
        decimal: "Separador decimal",
        dates: "Fechas",
        skip_bad_rows: "Omitir las filas con errores",
      },
      values: {
        "one-way": "Un sentido",
        "two-way": "Doble sentido",
        point: "Punto",
        comma: "Coma",
        "day-first": "Día primero",
        "month-first": "Mes primero",
      },
    },
  },
};
