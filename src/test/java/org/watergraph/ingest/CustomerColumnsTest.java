package org.watergraph.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.watergraph.model.AssetAttribute;
import org.watergraph.model.AssetRecord;

class CustomerColumnsTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "address,account,phone,properties",
        "Service Address,Account No.,Phone Number,Number of Properties",
        "SERVICE_AD,ACCOUNT_NU,TELEPHONE,DWELLINGS",
        "Dirección,Número de cuenta,Teléfono,Viviendas",
        "domicilio,Nº cuenta,celular,num_viviendas"
      })
  void recognizesColumnsAndKeepsLeadingZeros(String header) {
    AssetRecord record =
        TestDirectory.createIn(directory)
            .writeFile(
                "assets.csv",
                "id,type,lng,lat,%s\nc,ServiceConnection,1,1,7 Mill Lane,00420,05550100,12\n"
                    .formatted(header))
            .readFiles()
            .getAssetRecord("c");
    assertThat(record.getText(AssetAttribute.ADDRESS)).isEqualTo("7 Mill Lane");
    assertThat(record.getText(AssetAttribute.ACCOUNT)).isEqualTo("00420");
    assertThat(record.getText(AssetAttribute.PHONE)).isEqualTo("05550100");
    assertThat(record.asset().properties()).isEqualTo(12);
    assertThat(record.specs()).isEmpty();
  }
}
