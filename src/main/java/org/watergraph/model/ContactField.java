package org.watergraph.model;

import java.util.List;
import java.util.stream.Stream;

/** The contact details of a customer, with their usual column names, best first. */
enum ContactField {
  ADDRESS(
      "address service_address street_address site_address premise_address property_address"
          + " customer_address full_address address_1 address_line_1 addr service_addr situs"
          + " situs_address location_address direccion direccion_de_servicio direccion_servicio"
          + " direccion_fisica direccion_cliente domicilio"),
  ACCOUNT(
      "account account_number account_no account_num account_id acct acct_number acct_no acct_num"
          + " acct_id customer_account billing_account customer_number customer_no customer_code"
          + " cuenta numero_de_cuenta numero_cuenta num_cuenta no_cuenta no_de_cuenta nro_cuenta"
          + " contrato numero_de_contrato num_contrato abonado numero_de_abonado poliza"),
  PHONE(
      "phone phone_number phone_no phone_num telephone telephone_number tel contact_phone"
          + " customer_phone contact_number primary_phone phone_1 mobile mobile_phone cell_phone"
          + " home_phone telefono numero_de_telefono num_telefono telefono_1 tlf tfno celular movil");

  private final String columnNames;

  ContactField(String columnNames) {
    this.columnNames = columnNames;
  }

  /** Returns the names, separated by spaces. */
  String getColumnNames() {
    return columnNames;
  }

  /** Returns the names as {@link TextNormalizer#toKey} writes them. */
  List<String> listColumnKeys() {
    return Stream.of(columnNames.split(" ", -1)).map(TextNormalizer::toKey).toList();
  }
}
